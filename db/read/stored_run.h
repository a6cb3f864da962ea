/* Copying a stored run into a batch, so that it can be imported again. */
#pragma once

#include "db/db.h"
#include "src/model/batch.h"
#include "src/model/machine.h"

/* Sets `batch` to a copy of the run, with the cache's schemas; it lives as long as the arena and the
 * connection. The copy has the directions and importance of the machine's described metrics, but values as
 * stored and no guessed exactness. The run's machine must not have had its settings applied. */
bool db_copy_run(struct db *db, struct arena *arena, const struct run_entry *entry, struct batch *batch,
                 struct diag *diag);

/* run_digest() of the run with this id, whatever the settings are; 0 if the run cannot be read. The digest
 * that is stored with a run can differ: in a column it is salted, so that equal runs stay apart. */
uint64_t db_results_digest(struct db *db, int64_t id);
