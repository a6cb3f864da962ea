/* Which run each row of a table belongs to. */
#pragma once

#include "src/import/csv/table.h"

/* Groups the rows by machine and order. Without an order column, each day of the time column is an order. */
bool runs_group_by_order(struct arena *arena, struct csv_table *table, struct row_groups *orders,
                         struct diag *diag);

struct row_runs {
    struct row_groups groups; /* by machine, order and the run column */
    struct run **runs;        /* for each group, one for each of the table's column orders, or else one */
    size_t per_group;
};

/* Starts the runs in the sink, in the sequence of their first rows, with their times and parameters. */
bool runs_create(struct csv_table *table, struct row_runs *runs, struct diag *diag);
