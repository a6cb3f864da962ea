/* Drops the rows that are no tests because they describe other rows: Total, Geomean, stddev and the like. */
#pragma once

#include "src/import/csv/table.h"

bool is_summary_word(const char *text); /* whether it could name a row of totals or averages */

/* Drops the rows that have a summary word where no test could: in place of a number, an order or a repeat, or
 * in a row that lacks its name or order. Neither this nor the next drops anything that `export` wrote. */
void summary_rows_drop_unnamed(struct csv_table *table);

/* Once keys and metrics are known, drops the rows that hold a deviation, bound or count of another row. Then
 * drops those with a summary word as their name or key, if their values confirm it: "sum" may be a test.
 * Fails on a bad date. */
bool summary_rows_drop_named(struct csv_table *table, struct diag *diag);
