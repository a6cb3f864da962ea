/* Private to db/: reading what git and the runs' files said of commits. */
#pragma once

#include "db/sql.h"
#include "src/model/machine.h"

const struct commit *scan_run_commit(struct db *db, struct arena *arena, int64_t run_id); /* NULL for none */

/* Gives each of the machine's orders, which have their labels and runs, its commit; NULL if nothing is known.
 * The files of an order's runs have no say if they state different commits. */
void scan_order_commits(struct db *db, struct arena *arena, struct machine *machine);
