/* Recognises tables that have a column for each order: Before and After, or v1.2 and v1.3. */
#pragma once

#include "src/import/csv/table.h"

/* If the table is of this kind and has no other orders, fills its `column_orders` and gives each such column
 * its order and metric. Columns such as "change" get no use. */
void order_columns_assign(struct csv_table *table);
