/* Reads a table's rows into the sink, once the use of every column is known. */
#ifndef BENCHTOP_CSV_ROWS_H
#define BENCHTOP_CSV_ROWS_H

#include "src/import/csv/table.h"

bool rows_read(struct csv_table *table, struct diag *diag);

#endif
