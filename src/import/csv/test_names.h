/* The test of each row: its name, followed by KEY=VALUE for each key. */
#pragma once

#include "src/import/csv/runs.h"

#define NO_TEST UINT32_MAX

struct row_tests {
    struct row_groups groups; /* one for each test */
    const uint32_t *numbers;  /* of each group's test in the sink; NO_TEST where the name's cell is empty */
};

/* Also gives the runs their tests' parameters. */
struct row_tests test_names_make(const struct csv_table *table, const struct row_runs *runs);
