/* Tables of machines and of runs. */
#pragma once

#include "src/model/run_set.h"
#include "ui/table/table.h"

struct run_row {
    const struct run_entry *run;
    const struct run_set *run_sets; /* ROLE_COUNT of them, to mark the run's roles; may be NULL */
};

/* An empty table for struct run_row. */
struct table runs_table(void);
void runs_add(struct arena *arena, struct table *table, struct run_row row);
void runs_add_marked(struct arena *arena, struct table *table, struct run_row row); /* as a column */

/* An empty table for struct machine. */
struct table machines_table(void);

/* Columns for any row that starts with a pointer to its run. */
struct cell read_run_machine(struct cell_context at);
struct cell read_run_order(struct cell_context at);
struct cell read_run_number(struct cell_context at);
struct cell read_run_time(struct cell_context at);

/* An order's label, which sorts by its place in the history. */
struct cell order_cell(const struct order *order);
