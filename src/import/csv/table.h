/* A table in memory, and what has been worked out about its columns. csv.c lists the steps. */
#pragma once

#include "src/import/csv/groups.h"
#include "src/import/csv/title.h"
#include "src/import/csv/value.h"
#include "src/import/sink.h"

/* A label column has a fixed meaning, which its title usually names. `export` writes all but the last two. */
enum label {
    LABEL_TEST,
    LABEL_VALUE,
    LABEL_MACHINE,
    LABEL_ORDER,
    LABEL_RUN,  /* tells the runs of one order apart */
    LABEL_TIME, /* the run's date, perhaps with its time of day */
    LABEL_METRIC,
    LABEL_UNIT,
    LABEL_BETTER,     /* "lower" or "higher" */
    LABEL_EXACT,      /* whether the metric is free of noise */
    LABEL_IMPORTANCE, /* titled "standing": "headline" or "minor" */
    LABEL_STATUS,
    LABEL_HASH,      /* of the test's binary */
    LABEL_STATISTIC, /* "mean" or "median", where the value is a summary */
    LABEL_SUCCESS,   /* true or false */
    LABEL_CLOCK,     /* the time of day */
    LABEL_COUNT
};

enum column_use {
    USE_UNDECIDED,
    USE_LABEL,         /* one of the table's `labels`; metrics.c turns LABEL_VALUE into USE_VALUES */
    USE_KEY,           /* a parameter, and part of the test's name */
    USE_VALUES,        /* samples of a metric */
    USE_RUN_PARAMETER, /* if the column is the same in all rows of a run */
    USE_COMMIT,        /* the date, subject or link of the order's commit */
    USE_NONE,          /* a repeat counter, or a statistic that belongs to another column */
};

/* How many of a column's cells are of each kind. */
struct cell_counts {
    uint32_t numbers, statuses, texts;
    uint32_t malformed;    /* of the texts, those that start like a number */
    uint32_t fractions;    /* of the numbers, those that are not whole */
    bool has_deviation;    /* some cell is like "12 ± 1" */
    bool has_time_or_rate; /* some cell has a unit of time, or per second */
};

/* A column's distinct texts, numbered like its groups. */
struct distinct_cells {
    struct row_groups groups;
    struct interner texts;
};

struct csv_column {
    struct title title;
    const char *at; /* where the title stands in the source */
    struct cell_counts cells;
    enum column_use use;

    /* For USE_VALUES: */
    const char *metric;                         /* "" leaves the name to the row's metric or unit */
    uint32_t order;                             /* among the table's `column_orders`; 0 if it has none */
    const struct csv_column *deviation, *count; /* the columns with these statistics; or NULL */
    enum direction better;
    bool is_minor;       /* its metric gets IMPORTANCE_MINOR */
    bool takes_row_unit; /* the unit column applies to this column */
};

struct csv_row {
    uint32_t first_cell, cell_count; /* a range of the table's `cells` */
};

struct csv_table {
    const struct source *source;
    struct sink *sink;
    struct arena *arena;
    struct dialect dialect;
    bool is_markdown;
    VEC(struct csv_column) columns;
    struct csv_column *labels[LABEL_COUNT]; /* NULL where absent; without LABEL_VALUE the table is wide */
    const struct csv_column *sample_counts; /* the n of every mean or median; may be NULL */
    struct texts column_orders;             /* in a table with a column for each order, oldest first */
    struct texts left_out;                  /* titles of unused bounds, counts and totals */

    const char *first_row; /* where the rows start in the source */
    char *texts;           /* all cells' texts, each at about its offset in the source */
    uint32_t *cells;       /* offsets into `texts` */
    struct csv_row *rows;
    uint32_t row_count;
    struct distinct_cells *distinct; /* for each column; zeroed until csv_distinct() caches them */
};

/* Removes the marked rows, with a notice that they are rows of `what`. Earlier row groups become invalid. */
void csv_drop_rows(struct csv_table *table, const bool *is_dropped, const char *what);

/* The text of a cell; "" for a NULL column, or past the end of a short row. */
static inline const char *csv_text(const struct csv_table *table, uint32_t row,
                                   const struct csv_column *column)
{
    const struct csv_row cells = table->rows[row];
    return column && column - table->columns.items < cells.cell_count
               ? table->texts + table->cells[cells.first_cell + (column - table->columns.items)]
               : "";
}

/* A cell as a name: csv_text() without the apostrophe that keeps a spreadsheet from running a formula. */
const char *csv_name(const struct csv_table *table, uint32_t row, const struct csv_column *column);

/* Where the cell stands in the source; where its row does, for a NULL column or a missing cell. */
const char *csv_cell_start(const struct csv_table *table, uint32_t row, const struct csv_column *column);
struct location csv_locate(const struct csv_table *table, uint32_t row, const struct csv_column *column);

/* Groups the rows by the column's text. The result for a label or key is cached in the table's arena. */
struct distinct_cells csv_distinct(struct arena *arena, const struct csv_table *table,
                                   const struct csv_column *column);

/* Divides the groups further by the column's text. A NULL column divides nothing. */
struct row_groups csv_group_by(struct arena *arena, const struct csv_table *table, struct row_groups groups,
                               const struct csv_column *column);

/* Whether the labels show that `export` wrote the table. No row then sums up or describes other rows. */
static inline bool csv_is_export(const struct csv_table *table)
{
    return table->labels[LABEL_EXACT] && table->labels[LABEL_STATISTIC];
}

#define FOR_EACH_COLUMN(column, table)                          \
    for (struct csv_column * (column) = (table)->columns.items; \
         (column) < (table)->columns.items + (table)->columns.count; (column)++)
