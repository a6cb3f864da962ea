/* Storing what was imported. */
#pragma once

#include "db/db.h"
#include "db/write/store.h"
#include "src/model/batch.h"

/* Stores all of the batch or none, and updates the counts and ids in `store`. Content that is already there
 * changes nothing. With a `store->placement`, the machines and orders of the batch's runs may change. */
bool db_store(struct db *db, struct import_state *store, const struct batch *batch, struct diag *diag);
