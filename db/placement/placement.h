/* Placement: choosing a machine and order for files that do not plainly name them, by what the cache holds.
 */
#pragma once

#include "db/write/write.h"

/* Call after an import's last file. Joins hosts into pools, and moves what was stored before the files that
 * show where it belongs. */
bool db_finish_placement(struct db *db, struct store *store, struct diag *diag);
