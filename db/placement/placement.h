/* Placement: choosing a machine and order, from what the cache holds, for files that name none plainly. */
#pragma once

#include "db/write/write.h"

/* Call after an import's last file. Joins and splits pools of hosts, moves runs and profile files whose place
 * only later files showed, and deletes the metrics that replaced runs have left unused. */
bool db_finish_placement(struct db *db, struct import_state *store, struct diag *diag);
