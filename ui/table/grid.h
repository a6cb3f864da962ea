/* A table laid out in cells for people. Space goes to what differs, and to names first. Nothing wraps.
 * grid.c measures, grid_fit.c divides the width, and grid_draw.c draws. */
#pragma once

#include "ui/table/table.h"

enum { GRID_GAP = 2, GROUP_INDENT = 2 }; /* in cells: between columns, and before a name under a heading */

enum remark_place {
    REMARK_IN_TITLE_OR_ABOVE,
    REMARK_IN_TITLE,
    REMARK_ABOVE, /* for text without styles, where a remark among the titles would read as more columns */
    REMARK_ELSEWHERE, /* the caller draws it */
};

/* What a table's constant columns hold, as in "Metric: time". */
struct remark {
    struct texts parts;     /* from visible(); the last are lost first */
    size_t essential_count; /* of those parts; the others come from columns that `drops_first` */
    enum remark_place place;
};

struct grid_slot {
    const struct column *column; /* which this slot places */
    int32_t full_width;          /* the width that would show the title and every cell whole */
    int32_t title_width;
    int32_t usual_width; /* of values: enough for most; a wider one can take room from its row's name */
    int32_t x, width;    /* once fitted; the width of a dropped column is 0 */
    bool is_right_aligned, is_trend, holds_values;
    bool is_vacant;          /* has only the ends of names in sight, so that its title would mislead */
    struct neighbours names; /* for abbreviate(); set once the column is grouped or has had to shrink */
};

struct grid {
    struct arena *arena;
    const struct table *table;
    VEC(struct grid_slot) slots; /* the columns that are for people, and neither empty nor constant */
    struct remark remark;
    int32_t width; /* what the fitted slots take */

    const struct column *grouped; /* NULL unless grid_group_names() has found groups */
    struct name_groups groups;
};

/* Measures the table. While the grid is used, its rows may be sorted but must not change. */
struct grid grid_of(struct arena *arena, const struct table *table);

/* Groups the names of the first column that has a `grouping`, if they are long. Call it before grid_fit(). */
void grid_group_names(struct grid *grid);
const struct name_group *grid_group_of(struct arena *arena, const struct grid *grid, const void *row);

/* The slot that has the rows' names, and the remark in its title; NULL if no column can shrink. */
struct grid_slot *grid_name_slot(const struct grid *grid);

/* The column's texts, as visible() gives them, for abbreviate(). */
struct neighbours grid_index_names(const struct grid *grid, const struct column *column);

/* Shrinks and drops columns, as far as they allow, to fit in `width` cells. INT32_MAX shows all whole. */
void grid_fit(struct grid *grid, int32_t width);

/* The rows that a fitted grid's header takes: one, or two if the remark stands above the titles. */
int32_t grid_header_height(const struct grid *grid);

/* Draws as many of a remark's parts as fit whole, or else the start of the first. */
void draw_remark(struct area line, const struct remark *remark);
int32_t remark_width(const struct remark *remark, size_t part_count); /* of its first parts */

/* Draws the remark and the titles, with an arrow at the sorted column and a line under `chosen`, which may be
 * NULL. Returns grid_header_height(). */
int32_t draw_grid_header(struct area area, int32_t y, const struct grid *grid, struct sorting sorting,
                         const struct column *chosen);

struct grid_line {
    enum {
        LINE_ROW,
        LINE_HEADING, /* above its group's rows */
        LINE_FOLDED,  /* instead of its group's rows, with the cells of the worst */
    } kind;
    size_t row, row_count;          /* the index of the line's first row, and how many it is about */
    const struct name_group *group; /* NULL for a row that stands alone */
    size_t shown_row;               /* whose cells the line has */
};

void draw_grid_line(struct area area, int32_t y, const struct grid *grid, struct grid_line line,
                    bool is_selected);
