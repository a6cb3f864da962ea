/* Names the test of each row: the name cell, followed by KEY=VALUE for each key. */
#pragma once

#include "src/import/csv/runs.h"

#define NO_TEST UINT32_MAX

struct row_tests {
    struct row_groups groups; /* one for each test */
    const uint32_t *numbers;  /* of each group's test in the sink; NO_TEST where the name's cell is empty */
};

/* Adds the rows' tests to the sink, and their keys to the runs as test parameters. */
struct row_tests tests_create(const struct csv_table *table, const struct row_runs *runs);
