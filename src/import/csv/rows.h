/* Reads a table's rows into the sink, once the use of every column is known. */
#pragma once

#include "src/import/csv/table.h"

bool rows_read(struct csv_table *table, struct diag *diag);
