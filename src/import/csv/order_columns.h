/* Tables that have a column for each order: Before and After, or v1.2 and v1.3. */
#pragma once

#include "src/import/csv/table.h"

/* If the table is one of those, lists its `column_orders` and gives the columns their orders and metrics. */
void column_orders_find(struct csv_table *table);
