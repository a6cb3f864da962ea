/* A stored run, as it would be imported. */
#pragma once

#include "db/db.h"
#include "src/model/batch.h"
#include "src/model/machine.h"

/* The run's machine must not have been settled.
 * The batch has the cache's schemas too, and lives as long as the arena and the connection. */
bool db_copy_run(struct db *db, struct arena *arena, const struct run_entry *entry, struct batch *batch,
                 struct diag *diag);
