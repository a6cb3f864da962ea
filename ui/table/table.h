/* Typed columns and rows. A screen and its printed report are the same table, so they cannot disagree. */
#pragma once

#include "src/base/diag.h"
#include "ui/table/cell.h"
#include "ui/table/name_groups.h"

/* What a column's `read` is given. */
struct cell_context {
    const void *row;
    size_t variant;      /* the column's, so that several columns can share a function */
    struct arena *arena; /* for what the cell points to */
};

/* One definition drives the header, the cells, sorting and export. */
struct column {
    const char *name;  /* for --sort, and the header that programs get */
    const char *title; /* the header that people get; NULL hides the column from them */
    struct cell (*read)(struct cell_context context);
    size_t variant;
    bool is_display_only;   /* hides the column from programs */
    bool drops_first;       /* is dropped before names are cut */
    bool is_always_drawn;   /* even if it is the same in all rows */
    bool is_implied;        /* by other columns, so that only Markdown has it */
    bool is_symbol;         /* holds symbols or paths, which shrink by shorten_symbol() */
    bool is_prose;          /* holds sentences, which are cut at their end */
    uint8_t drop_order;     /* a narrow screen drops the highest first; 0: never dropped */
    uint8_t min_width;      /* cells that it may shrink to before any column is dropped; 0: it may not */
    enum grouping grouping; /* puts long names under headings, so that their ends fit in `min_width` */
};

struct columns VEC_OF(struct column);

struct table {
    const struct column *columns;
    size_t column_count;
    VEC(const void *) rows;
    uint64_t (*identify)(const void *row); /* a row's key across rebuilds, for a cursor; may be NULL */

    /* For rows that come worst first: how mild a row is, from 0. Each group then gathers at its worst row. */
    uint32_t (*tier)(const void *row);
    bool is_sorted;    /* by table_sort(), which groups then leave as it is */
    bool is_scrolled;  /* on a screen, where a sample of a large table's rows gives its figures' widths */
    bool is_reentrant; /* reading a cell changes nothing, so threads may share the table */
};

#define TABLE_OF(array) ((struct table){.columns = (array), .column_count = COUNT_OF(array)})

struct cell table_cell(struct arena *arena, const struct column *column, const void *row);

/* Whether threads can read the table, and it is large enough for that to pay. */
bool table_is_shared(const struct table *table);

/* The column with that name, or else that title, in any letter case; NULL if there is none. */
const struct column *table_column(const struct table *table, const char *name);

/* Gives the table a copy of its columns, for the caller to change. */
struct column *table_copy_columns(struct arena *arena, struct table *table);

/* Hides the column of that name from people, in a copy of the columns. The column must exist. */
void table_hide_column(struct arena *arena, struct table *table, const char *name);

/* A `read` for a column whose variant is the offset of a text in the row. An empty text is "none". */
struct cell read_text_member(struct cell_context context);

/* How to sort a table: by the column of that name or title. NULL leaves the rows as they are. */
struct sorting {
    const char *column;
    bool descending;
};

/* A stable sort, with "none" last in both directions. Fails if there is no such column. */
bool table_sort(struct table *table, struct sorting sorting, struct diag *diag);
