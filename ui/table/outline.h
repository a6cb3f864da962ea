/* The lines of a table for people: its rows, under the headings of their groups. */
#pragma once

#include "src/base/intern.h"
#include "ui/table/grid.h"

/* Which groups are folded: those whose headings have been toggled, or with `are_all_folded` the others. */
struct folds {
    struct arena arena;
    VEC(uint64_t) toggled; /* hashes of headings */
    bool are_all_folded;
};

void folds_toggle(struct folds *folds, const struct name_group *group);
void folds_reset(struct folds *folds, bool are_all_folded); /* also frees the memory */

struct outline {
    VEC(struct grid_line) lines; /* empty if there are no groups: each row is then a line */
    size_t count;                /* of lines */
};

/* Brings the rows of each group together, where the first of them was. Does nothing unless the grid has
 * groups, and its table has tiers and is not sorted. `rows` is the table's own array. */
void gather_groups(const struct grid *grid, const void **rows);

/* Fills `outline` anew from the grid's table, reusing its memory in the grid's arena. `folds` may be NULL. */
void outline_build(struct outline *outline, const struct grid *grid, const struct folds *folds);

struct grid_line outline_line(const struct outline *outline, size_t index);
size_t outline_line_of_row(const struct outline *outline, size_t row); /* that shows it, or folds it away */

/* Fits and draws a small table with its header, its rows in the sequence given. Highlights the row
 * `selected`. Returns the height. */
int32_t draw_table(struct area area, int32_t y, const struct table *table, const void *selected);

/* Like draw_table(), but columns that do not fit follow in tables below, each led by the first column. */
int32_t draw_wrapped_table(struct area area, int32_t y, const struct table *table);
