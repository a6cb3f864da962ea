/* A table with a cursor, which stays on its row however the table is rebuilt. */
#pragma once

#include "src/base/pattern.h"
#include "ui/table/grid.h"

enum { LONGEST_ENTRY = 512 }; /* bytes that can be typed */

/* Something typed to pick rows. It ignores letter case unless it has a capital. */
struct query {
    char text[LONGEST_ENTRY];
    struct pattern pattern;
};

void query_set(struct query *query, const char *text);

/* The index `step` away among `count` items, going around the ends. `step` is -count or more. */
static inline size_t index_after_step(size_t index, int64_t step, size_t count)
{
    return (index + count + (size_t)step) % count;
}

/* Zeroed, it is empty. */
struct list {
    struct table table;
    struct grid grid;
    struct sorting sorting; /* its column's name, like `chosen`, must outlast the table */
    const char *chosen;     /* the column that the sort keys act on */
    const char *searched;   /* the columns that queries look at, as for is_one_of() */
    struct query search, filter;
    bool is_prefiltered; /* the screen has applied the filter itself */

    const void **unsorted; /* the rows that pass the filter, as they came */
    VEC(const struct column *) searched_columns;

    size_t cursor, first; /* rows */
    uint64_t identity;    /* of the row that the user last put the cursor on */
    bool is_anchored;     /* whether the user has */
    int32_t top, page;    /* where on the canvas the rows were last drawn, and room for how many */
};

/* Takes the table's rows through the filter and the sorting, in their own array. */
void list_fill(struct list *list, struct arena *arena, struct table table);
void list_sort(struct list *list); /* again, once `sorting` has changed */
void list_clear(struct list *list);

/* NULL if there are no rows. */
const void *list_row(const struct list *list);

/* The same, and from now on the cursor stays with that row, as it does once it has been moved. */
const void *list_anchor(struct list *list);

/* Has the next list_fill() put the cursor on the row of this identity, unless the cursor is anchored. */
void list_start_on(struct list *list, uint64_t identity);

/* Stops at the ends. */
void list_move(struct list *list, int64_t rows);
void list_go_to(struct list *list, size_t row);

/* Goes to the first match of the search from the row `from` on, in steps of 1 or -1, around the ends. */
bool list_find(struct list *list, int64_t from, int32_t step);

/* Brings the cursor into an area that has a header. Returns the end of the rows in sight. */
size_t list_scroll(struct list *list, struct area area);

/* The header, and as many rows as fit. */
void list_draw(struct list *list, struct area area);
