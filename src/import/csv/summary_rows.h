/* Rows that sum up other rows, such as Total, Average and Geomean, are no tests. */
#pragma once

#include "src/import/csv/table.h"

/* Whether a row of totals or averages might call itself so. */
bool is_summary_word(const char *text);

/* Drops the rows that have such a word where no test could: in place of a number, an order or a repeat, or in
 * a row that lacks its name or order. */
void summary_rows_drop_unnamed(struct csv_table *table);

/* Once keys and metrics are known, drops the rows that have such a word as their name or key and whose values
 * bear it out; a benchmark may well be called "sum". */
bool summary_rows_drop_named(struct csv_table *table, struct diag *diag);
