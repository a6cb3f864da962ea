/* Placement: choosing a machine and order, from what the cache holds, for files that name none plainly. */
#pragma once

#include "db/write/write.h"

/* Call after an import's last file. Joins hosts into pools, and moves what was stored before the files that
 * show where it belongs. */
bool db_finish_placement(struct db *db, struct import_state *store, struct diag *diag);
