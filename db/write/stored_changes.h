/* Stores in a new bundle the changes that db/read/stored_changes.h reads. */
#pragma once

#include "db/db.h"
#include "src/analysis/change.h"

/* `machine` is the bundle's own, with its settings applied, and the changes' points are its points. The
 * changes hold for the default threshold. NULL `changes` removes the machine's search instead. */
bool db_write_stored_changes(struct db *db, const struct machine *machine, const struct changes *changes,
                             struct diag *diag);
