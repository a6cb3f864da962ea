/* Finds the keys. Rows are samples of one test only if nothing tells them apart. A key is a column that does:
 * a parameter, which becomes part of the test's name, as in "sort threads=8". */
#pragma once

#include "src/import/csv/table.h"

/* Marks the keys, and the parameters that are constant for each test; may find an order or time column by its
 * cells. Fails if --key names no column, or if it is unclear whether a column is a parameter. */
bool keys_choose(struct csv_table *table, struct diag *diag);
