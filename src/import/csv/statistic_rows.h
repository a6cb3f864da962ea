/* Drops the rows that hold a deviation, bound or count of another row, as they are no metrics or tests. */
#pragma once

#include "src/import/csv/table.h"

/* Whether the column's cells are what a wide table has as titles, such as "mean" and "stddev". */
bool names_statistics(const struct csv_table *table, const struct csv_column *column);

void statistic_rows_drop(struct csv_table *table);
