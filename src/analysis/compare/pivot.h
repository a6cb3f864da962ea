/* One run turned on its side: tests that differ only in a parameter become the sides of one series. */
#pragma once

#include "src/base/text.h"
#include "src/model/run.h"
#include "src/model/series.h"

/* By test. */
struct test_parameters VEC_OF(struct test_parameter);

/* A parameter, as the tests of one run have it. */
struct parameter_axis {
    const char *key;
    struct texts values; /* rising if all are numbers, and else as the files brought them */
    size_t tests;
};

struct parameter_axes VEC_OF(struct parameter_axis);

/* The parameters that have several values among the tests of the lineup's first pick, by key. */
struct parameter_axes parameter_axes_of(struct arena *arena, const struct series_table *series_table,
                                        const struct test_parameters *parameters);

/* By its key, or else the only one that starts so in any letter case. NULL on failure. */
const struct parameter_axis *parameter_axes_find(const struct parameter_axes *parameter_axes,
                                                 const char *name, struct diag *diag);

/* A lineup without history that has the first pick once for each of the facet's values. Its series are
 * named by what their tests have in common; the `test` of a side tells which one that is. */
struct series_table pivot_series_table(struct arena *arena, const struct series_table *series_table,
                                       const struct test_parameters *parameters,
                                       const struct parameter_axis *parameter_axis);
