/* Finds the run that each row of a table belongs to. */
#pragma once

#include "src/import/csv/table.h"

/* Groups the rows by machine and order; without an order column, each day of the time column is an order.
 * Learns the table's date order, and fails on a bad date. */
bool runs_group_by_order(struct arena *arena, struct csv_table *table, struct row_groups *orders,
                         struct diag *diag);

struct row_runs {
    struct row_groups groups; /* by machine, order and the run column */
    struct run **runs;        /* `per_group` runs for each group */
    size_t per_group;         /* the number of the table's column orders, or else 1 */
};

/* Adds the runs to the sink, in the order of their first rows, with their times and parameters. */
bool runs_create(struct csv_table *table, struct row_runs *runs, struct diag *diag);

/* Divides the groups by the columns that --machine-by names. */
struct row_groups runs_group_by_machine_parameters(struct arena *arena, const struct csv_table *table,
                                                   struct row_groups groups);
