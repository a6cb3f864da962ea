/* The spot values of $CORPUS/runs/expected.tsv, which were computed without this program. */
#pragma once

#include "tests/support/tsv.h"

/* One row. It speaks in the source's terms. */
struct spot {
    const char *file, *test, *metric, *unit, *n, *statistic;
    const char *text; /* of the value */
    double value;
};

/* Calls `check` for each row whose file starts with `prefix`, with what `export` gives for that file.
 * `check` returns false for a row that it does not understand, which fails the test. */
void check_spots(const char *prefix, bool (*check)(const struct spot *spot, const struct sheet *exported));

/* What an export has for a test and a metric, on a machine whose name holds `machine`. */
struct found {
    VEC(double) values;
    size_t first_row; /* for its other columns */
    double median, mean, min, max, sum;
};

struct found spot_find(const struct sheet *exported, const char *machine, const char *test,
                       const char *metric);

/* To the table's ten digits, or where a spot has gone through float32, to `tolerance` as a fraction. */
void expect_spot(const struct spot *spot, double ours, double tolerance);
