/* The test of each row: its name, followed by KEY=VALUE for each key. */
#ifndef BENCHTOP_CSV_TEST_NAMES_H
#define BENCHTOP_CSV_TEST_NAMES_H

#include "src/import/csv/runs.h"

struct row_tests {
    struct row_groups groups;
    const char **names; /* of each group; "" where the name's cell is empty */
};

/* Also gives the runs their tests' parameters. */
struct row_tests test_names_make(const struct csv_table *table, const struct row_runs *runs);

#endif
