/* Tests by columns, each held against one of them. The columns are orders of any machines, or the values
 * of a parameter within one order. Values come at once, and verdicts a column at a time. */
#pragma once

#include "src/analysis/compare/pivot.h"
#include "src/analysis/compare/report.h"

enum { MAX_MATRIX_COLUMNS = 200 };

struct run_sets VEC_OF(struct run_set);

/* Up to `count` stops that end with `last`, oldest first. It passes over excluded stops. */
struct run_sets run_sets_up_to(struct arena *arena, struct run_set last, size_t count);

struct matrix_column {
    const char *label;
    struct judgement *judgements; /* one for each series; until the column is judged, without a `why` */
    bool is_judged;
};

struct matrix_row {
    const struct matrix *matrix;
    const struct series *series; /* a side for each column; NULL in a row of geometric means */
    const struct metric *metric;
    const double *means; /* in such a row, a change for each column */
    enum verdict worst;
    double distance; /* of its largest change, as a logarithm */
};

/* Zeroed, it is of nothing. It must not move once it is read. */
struct matrix {
    struct series_table series_table; /* a pick for each column */
    const char *parameter;            /* whose values the columns are; NULL if they are orders */
    struct matrix_column *columns;
    size_t column_count, reference;
    struct matrix_row *rows; /* one for each series: worst first, or under a parameter by name */

    struct db *db;
    struct criteria criteria;
    struct arena arena, verdict_arena;
};

/* Each replaces the matrix, with the first column as the reference, or on failure clears it. */
bool matrix_read(struct matrix *matrix, struct db *db, const struct criteria *criteria,
                 struct run_sets run_sets, struct diag *diag);

/* Only tests whose whole names pass the filter count; it may be NULL. */
bool matrix_read_pivot(struct matrix *matrix, struct db *db, const struct criteria *criteria,
                       struct run_set run_set, const char *parameter, const struct pattern *filter,
                       struct diag *diag);

void matrix_clear(struct matrix *matrix);

/* Forgets all verdicts. */
void matrix_refer_to(struct matrix *matrix, size_t column);

/* Gives an order the verdicts that the report would against the reference. The last one sorts the rows. */
bool matrix_judge(struct matrix *matrix, size_t column, struct diag *diag);
bool matrix_judge_all(struct matrix *matrix, struct diag *diag);
size_t matrix_columns_left(const struct matrix *matrix);

const struct judgement *matrix_judgement(const struct matrix_row *row, size_t column);

/* A judged column against the reference, for those who want a report's rows and totals. */
const struct report *matrix_report(struct arena *arena, const struct matrix *matrix, size_t column);
