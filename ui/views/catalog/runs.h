/* Tables of machines and of runs. */
#pragma once

#include "src/model/run_set.h"
#include "ui/table/table.h"

struct run_row {
    const struct run_entry *run;
    const struct run_set *run_sets; /* by role, to show the run's roles; may be NULL */
};

/* An empty table for struct run_row. */
struct table runs_table(void);
void runs_add(struct arena *arena, struct table *table, struct run_row row);
void runs_add_marked(struct arena *arena, struct table *table, struct run_row row); /* chosen for comparing */

/* An empty table for struct machine. */
struct table machines_table(void);

/* Readers for any row that starts with a pointer to its run. */
struct cell read_run_machine(struct cell_context at);
struct cell read_run_order(struct cell_context at);
struct cell read_run_number(struct cell_context at);
struct cell read_run_time(struct cell_context at);

/* An order's label, which sorts by the order's place in the history. */
struct cell order_cell(const struct order *order);

/* The time of a single run, or of an order's earliest run. */
struct cell run_set_time_cell(struct run_set run_set);
