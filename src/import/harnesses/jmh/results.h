/* The names of JMH's tests and metrics, whichever form they came in. */
#pragma once

#include "src/import/harnesses/harness.h"

/* A member that is NULL, or a parameter whose value is, is not part of the test's name. */
struct jmh_benchmark {
    const char *name; /* PACKAGE.CLASS.METHOD */
    VEC(struct test_parameter) parameters;
    const char *mode, *threads;
};

/* A result as the tables and the log print it. */
struct jmh_score {
    double count; /* of iterations, or of calls in the mode "sample"; 0 if not stated */
    double value; /* 0 if it is too small for the decimals that were printed */
    double error; /* half of the mean's 99.9% confidence interval; NAN if not stated */
    const char *unit;
};

/* "CLASS.METHOD/size=10/mode=avgt/threads=4", less "threads=1". */
const char *jmh_test_name(struct arena *arena, const struct jmh_benchmark *benchmark);

void jmh_begin_test(struct harness *harness, const struct jmh_benchmark *benchmark); /* with parameters */

/* The primary metric if `label` is NULL, or else a secondary one. */
struct metric_spec jmh_metric(struct arena *arena, const char *label, const char *unit);

bool jmh_is_extreme(const char *label); /* the percentile p0.00 or p1.00, which is no metric; false of NULL */
bool jmh_is_mode(const char *text);
bool jmh_is_primary_unit(struct arena *arena, const char *unit); /* "ns/op", "ops/s" and the like */

/* Adds the score of one iteration to the current test as a sample. `label` is as for jmh_metric(). */
bool jmh_add_iteration(struct harness *harness, const char *label, struct jmh_score score);

/* Adds the score of all iterations as a summary. */
bool jmh_add_summary(struct harness *harness, const char *mode, const char *label, struct jmh_score score);
