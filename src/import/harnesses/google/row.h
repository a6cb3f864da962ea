/* One row of Google Benchmark's output: a repetition, or a statistic of several. */
#pragma once

#include "src/import/harnesses/harness.h"

enum { GOOGLE_TIME_COUNT = 2 }; /* real_time and cpu_time */

struct google_value {
    struct metric_spec metric;
    double number;
    enum google_kind { GOOGLE_BUILT_IN, GOOGLE_TIME, GOOGLE_COUNTER, GOOGLE_STATED_RATE } kind;
};

/* A row's strings must last until google_store_rows() returns. */
struct google_row {
    const char *name;      /* without the statistic's suffix, if `is_kind_known` */
    const char *instance;  /* tells apart benchmarks of one name; may be NULL */
    bool is_kind_known;    /* `statistic` can be trusted, so the name need not be examined */
    const char *statistic; /* "mean", "cv"; NULL for a repetition */
    double iterations;     /* NAN if not known */
    double repetitions;    /* how many a statistic sums up; 0 or NAN if not known */
    enum status status;
    VEC(struct google_value) values;

    const cJSON *node; /* with `at`, the position for messages, as in struct harness */
    const char *at;
};
