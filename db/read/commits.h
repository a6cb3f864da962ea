/* Private to db/: reading what git and the runs' files said of commits. */
#pragma once

#include "db/sql.h"
#include "src/model/machine.h"

const struct commit *scan_run_commit(struct db *db, struct arena *arena, int64_t run_id); /* NULL for none */

/* The commit of an order that has its label and runs; NULL if nothing is known. The runs' files have no say
 * if they state different commits. */
const struct commit *scan_order_commit(struct db *db, struct arena *arena, const struct order *order);
