/* The known values of $CORPUS/runs/expected.tsv, which were computed without this program. */
#pragma once

#include "tests/support/tsv.h"

/* One row of that file, with the names and units that the source uses. */
struct known_value {
    const char *file, *test, *metric, *unit, *n, *statistic;
    const char *text; /* of the value */
    double value;
};

/* Calls `check` for each row whose file starts with `prefix`, with what `export` gives for that file.
 * `check` returns false for a row that it does not understand, which fails the test. */
void check_known_values(const char *prefix,
                        bool (*check)(const struct known_value *known, const struct tsv *exported));

/* The values that an export has for a test and a metric, on a machine whose name contains `machine`. */
struct exported_values {
    VEC(double) values;
    size_t first_row; /* to look up other columns */
    double median, mean, min, max, sum;
};

struct exported_values find_exported_values(const struct tsv *exported, const char *machine, const char *test,
                                            const char *metric);

/* Expects agreement to the table's ten digits, or to the fraction `tolerance` for a value that was a
 * float32. */
void expect_known_value(const struct known_value *known, double ours, double tolerance);
