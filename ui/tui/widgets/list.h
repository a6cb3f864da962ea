/* A table with a cursor, which stays on its row however the table is rebuilt. */
#pragma once

#include "src/base/pattern.h"
#include "ui/table/outline.h"

enum { MAX_TYPED_BYTES = 1024 };

/* A search or a filter, as typed. It ignores letter case unless it has a capital. */
struct row_pattern {
    char text[MAX_TYPED_BYTES];
    struct pattern pattern;
};

void row_pattern_set(struct row_pattern *typed, const char *text); /* NULL counts as "" */

/* The index `step` away among `count` items, going around the ends. `step` is -count or more. */
static inline size_t index_after_step(size_t index, int64_t step, size_t count)
{
    return (index + count + (size_t)step) % count;
}

/* Zeroed, it is empty. */
struct list {
    struct table table;
    struct grid grid;
    struct outline outline;
    struct folds folds;
    bool is_flat; /* the user wants no groups */
    enum remark_place remark_place;
    struct sorting sorting;     /* its column's name, like `underlined`, must outlast the table */
    const char *underlined;     /* the name of the column that the sort keys act on */
    const char *searched_names; /* the columns that `search` and `filter` look at, as for is_one_of() */
    struct row_pattern search, filter;
    bool is_prefiltered; /* the screen has applied the filter itself */

    const void **unsorted;               /* the rows that pass the filter, as they came */
    VEC(const struct column *) searched; /* the columns of `searched_names` */

    size_t cursor;            /* a row's index; on a folded group, that of its first row */
    size_t first;             /* the index of the first line in sight */
    uint64_t identity;        /* table.identify() of the row that the user last put the cursor on */
    bool is_anchored;         /* the cursor follows `identity`; if not, it goes to the first row */
    int32_t top_y, page_rows; /* as last drawn: the first line's y on the canvas, and how many fit */
};

/* Shows the table, filtered and then as by list_sort(). This overwrites the table's own array of rows. */
void list_fill(struct list *list, struct arena *arena, struct table table);
void list_sort(struct list *list);  /* anew; the cursor goes to its anchored row, or else to the first */
void list_clear(struct list *list); /* frees the search, the filter and the folds; the rows stay */

const void *list_cursor_row(const struct list *list); /* NULL if there are no rows */

/* Returns the cursor's row or NULL, and from now on keeps the cursor with that row, as a move does. */
const void *list_anchor(struct list *list);

/* Has the next list_fill() put the cursor on the row of this identity, unless the cursor is anchored. */
void list_start_on(struct list *list, uint64_t identity);

/* Both move the cursor, stop at the ends, and anchor it. list_move() counts lines, and scrolls if they are
 * several. list_go_to() unfolds a group to show the row. */
void list_move(struct list *list, int64_t lines);
void list_go_to(struct list *list, size_t row);

bool list_toggle_fold(struct list *list); /* of the cursor's group; false if it has none */
void list_toggle_all_folds(struct list *list);

/* Goes to the search's first match from row `from` on, by 1 or -1 and around the ends. False if none. */
bool list_find(struct list *list, int64_t from, int32_t step);

/* Scrolls the cursor into an area that also holds the header. Returns how many lines are in sight. */
size_t list_scroll(struct list *list, struct area area);

/* The line that is `position` lines below the header. The first is a heading if its group goes on below. */
struct grid_line list_line_in_sight(const struct list *list, size_t position);
bool list_is_cursor_on(const struct list *list, struct grid_line line);

void list_draw(struct list *list, struct area area);        /* header and lines, scrolled to the cursor */
void list_draw_fitted(struct list *list, struct area area); /* likewise, after the caller's grid_fit() */
