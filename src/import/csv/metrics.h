/* Finds the columns that hold values, and what metric each is of. */
#pragma once

#include "src/import/csv/table.h"

/* Decides the use of every column that is neither a label nor a key, and learns the decimal mark. */
bool metrics_assign(struct csv_table *table, struct diag *diag);

/* The unit of a cell as written: its own, or else its row's, or else its column's. */
const char *metric_unit_text(const struct csv_table *table, uint32_t row, const struct csv_column *column,
                             const struct value *value);

/* A cell's number in base units; NAN if it has none. */
double metric_number(struct arena *arena, const struct csv_table *table, uint32_t row,
                     const struct csv_column *column);
