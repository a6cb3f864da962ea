/* Pivots one run: tests that differ only in a parameter's value become the sides of one series. */
#pragma once

#include "src/base/text.h"
#include "src/model/run.h"
#include "src/model/series.h"

struct test_parameters VEC_OF(struct test_parameter); /* sorted by test */

/* A parameter, with all values that the tests of one run give it. */
struct parameter_axis {
    const char *key;
    struct texts values; /* rising if all are numbers, and otherwise in the sequence of the files */
    size_t tests;        /* how many tests have the parameter */
};

struct parameter_axes VEC_OF(struct parameter_axis);

/* The parameters that have several values among the tests of the table's first run set, sorted by key. */
struct parameter_axes list_parameter_axes(struct arena *arena, const struct series_table *table,
                                          const struct test_parameters *parameters);

/* The axis whose key is `name`, or else the only key that starts with `name` in any case. NULL on failure. */
const struct parameter_axis *parameter_axes_find(const struct parameter_axes *axes, const char *name,
                                                 struct diag *diag);

/* A table without history that has the first run set once for each value of the axis. "copy n=1" and "copy
 * n=2" become two sides of the series "copy"; each side's `test` tells which test that side is from. */
struct series_table pivot_series_table(struct arena *arena, const struct series_table *table,
                                       const struct test_parameters *parameters,
                                       const struct parameter_axis *axis);
