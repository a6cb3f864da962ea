/* A table laid out in cells for people: columns shrink, then drop by priority, and nothing wraps. */
#pragma once

#include "ui/draw/abbreviate.h"
#include "ui/table/table.h"

struct grid_slot {
    const struct column *column; /* which this slot places */
    int32_t full_width;          /* the width that would show the title and every cell whole */
    int32_t x, width;            /* once fitted; the width of a dropped column is 0 */
    bool is_right_aligned, is_trend;
    struct neighbours names; /* for abbreviate(); set once the column has had to shrink */
};

struct grid {
    struct arena *arena;
    const struct table *table;
    VEC(struct grid_slot) slots; /* the columns that are for people and not empty */
    int32_t width;               /* what the fitted slots take */
};

/* Measures the table. While the grid is used, its rows may be sorted but must not change. */
struct grid grid_of(struct arena *arena, const struct table *table);

/* Shrinks and drops columns, as far as they allow, to fit in `width` cells. INT32_MAX shows all whole. */
void grid_fit(struct grid *grid, int32_t width);

/* Draws the titles, with an arrow at the sorted column and a line under `chosen`, which may be NULL. */
void draw_grid_header(struct area area, int32_t y, const struct grid *grid, struct sorting sorting,
                      const struct column *chosen);

void draw_grid_row(struct area area, int32_t y, const struct grid *grid, const void *row, bool is_selected);

/* Fits and draws a small table with its header. Highlights the row `selected`. Returns the height. */
int32_t draw_table(struct area area, int32_t y, const struct table *table, const void *selected);

/* Like draw_table(), but columns that do not fit follow in tables below, each led by the first column. */
int32_t draw_wrapped_table(struct area area, int32_t y, const struct table *table);
