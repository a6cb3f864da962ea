/* Placement: choosing a machine and order, from what the cache holds, for files that name none plainly. */
#pragma once

#include "db/write/write.h"

/* Call after an import's last file. Joins and splits pools of hosts, moves runs and profile files whose place
 * only later files showed, and deletes the metrics that replaced runs have left unused. */
bool db_finish_placement(struct db *db, struct import_state *store, struct diag *diag);

/* For a run of a file that is compared with the cache: if one of the cache's machines holds the same build of
 * the run's host, gives the run that machine's name. Stores nothing. */
bool db_adopt_machine_of_build(struct db *db, struct arena *arena, const char *format, struct run *run,
                               struct diag *diag);
