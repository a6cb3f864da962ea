/* Finds the columns that hold values, and the metric of each. */
#pragma once

#include "src/import/csv/table.h"

/* Gives each undecided column its use, and learns the decimal mark. Fails if no column has values. */
bool metrics_assign(struct csv_table *table, struct diag *diag);

/* A cell's unit as written: in the cell, or else in the row's unit column, or else in the column's title. */
const char *cell_unit(const struct csv_table *table, uint32_t row, const struct csv_column *column,
                      const struct value *value);

/* A cell's number in base units; NAN if it has none. */
double cell_number(struct arena *arena, const struct csv_table *table, uint32_t row,
                   const struct csv_column *column);
