/* A table laid out in cells for people: columns shrink, then drop by priority, and nothing wraps. */
#pragma once

#include "ui/draw/abbreviate.h"
#include "ui/table/table.h"

struct grid_slot {
    const struct column *column;
    int32_t natural;  /* the width that would show every cell whole */
    int32_t x, width; /* once fitted; the width is 0 if it was dropped */
    bool is_flush_right, is_trend;
    struct neighbours names; /* once its text has had to shrink */
};

struct grid {
    struct arena *arena;
    const struct table *table;
    VEC(struct grid_slot) slots; /* the columns that are for people and not empty */
    int32_t width;               /* what the fitted slots take */
};

/* Measures the table. While the grid is used, its rows may be sorted but must not change. */
struct grid grid_of(struct arena *arena, const struct table *table);

/* INT32_MAX shows everything whole. */
void grid_fit(struct grid *grid, int32_t width);

/* Marks the column that is sorted by and the one that is `chosen`; either may be none. */
void draw_grid_header(struct area area, int32_t y, const struct grid *grid, struct sorting sorting,
                      const struct column *chosen);

void draw_grid_row(struct area area, int32_t y, const struct grid *grid, const void *row, bool is_selected);

/* Fits and draws a small table with its header. Returns the rows that it took. */
int32_t draw_table(struct area area, int32_t y, const struct table *table, const void *selected);

/* The same, but columns that do not fit follow in a table below, each led by the first column. */
int32_t draw_whole_table(struct area area, int32_t y, const struct table *table);
