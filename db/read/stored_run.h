/* Copying a stored run into a batch, so that it can be imported again. */
#pragma once

#include "db/db.h"
#include "src/model/batch.h"
#include "src/model/machine.h"

/* The run's machine must not have had its settings applied. The copy has the directions and importance of the
 * machine's described metrics, but values as stored and no guessed exactness. The batch has the cache's
 * schemas too, and lives as long as the arena and the connection. */
bool db_copy_run(struct db *db, struct arena *arena, const struct run_entry *entry, struct batch *batch,
                 struct diag *diag);
