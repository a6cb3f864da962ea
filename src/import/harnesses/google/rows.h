/* Google Benchmark's rows, whichever form they came in: repetitions with statistics between them. */
#pragma once

#include "src/import/harnesses/harness.h"

enum { GOOGLE_TIMES = 2 }; /* real_time and cpu_time */

struct google_value {
    struct metric_spec metric;
    double number;
    enum google_kind { GOOGLE_BUILT_IN, GOOGLE_TIME, GOOGLE_COUNTER } kind;
};

/* Its strings must last until google_read_rows() returns. */
struct google_row {
    const char *name;      /* without the statistic's suffix, if `is_typed` */
    const char *instance;  /* tells apart benchmarks of one name; may be NULL */
    bool is_typed;         /* the file says whether the row is a statistic */
    const char *statistic; /* "mean", "cv"; NULL for a repetition */
    double iterations;     /* NAN if not known */
    double repetitions;    /* 0 if not known */
    enum status status;
    VEC(struct google_value) values;

    const cJSON *node; /* as in struct harness */
    const char *at;
};

struct google_rows VEC_OF(struct google_row);

/* Adds the value of a column: a time, a built-in rate or a user's counter. */
void google_add_value(struct arena *arena, struct google_row *row, const char *column, const char *time_unit,
                      double number);

/* Takes one item of the context as the run's time, machine or order, or as a parameter. */
void google_context(struct harness *harness, const char *key, const char *value);

bool google_read_rows(struct harness *harness, struct google_rows *rows);
