/* Tables of machines and of runs. */
#pragma once

#include "src/model/run_set.h"
#include "ui/table/table.h"

struct run_row {
    const struct run_entry *run;
    const struct run_set *run_sets; /* by role, to show the run's roles; may be NULL */
};

struct table runs_table(void); /* empty; runs_add() and runs_add_marked() add its rows */
void runs_add(struct arena *arena, struct table *table, struct run_row row);
void runs_add_marked(struct arena *arena, struct table *table, struct run_row row); /* chosen for comparing */

struct table machines_table(void); /* empty, for struct machine */

/* Cell readers for any row that starts with a pointer to its run. */
struct cell read_run_machine(struct cell_context at);
struct cell read_run_order(struct cell_context at);
struct cell read_run_number(struct cell_context at);
struct cell read_run_time(struct cell_context at);
struct cell read_commit_time(struct cell_context at);

struct cell order_cell(const struct order *order); /* its label, which sorts by its place in the history */
struct cell run_set_time_cell(struct run_set run_set); /* for an order, its order_date() */
