/* Tables that have a column for each order: Before and After, or v1.2 and v1.3. */
#ifndef BENCHTOP_CSV_COLUMN_ORDERS_H
#define BENCHTOP_CSV_COLUMN_ORDERS_H

#include "src/import/csv/table.h"

/* If the table is one of those, lists its `column_orders` and gives the columns their orders and metrics. */
void column_orders_find(struct csv_table *table);

#endif
