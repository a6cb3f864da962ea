/* The record of the events that the user has seen. */
#pragma once

#include "db/db.h"
#include "src/model/seen_events.h"

bool db_read_seen_events(struct db *db, struct arena *arena, struct seen_events *seen, struct diag *diag);

/* Stores the list's events from the index `first` on. Fails at once if another program has locked the cache.
 */
bool db_add_seen_events(struct db *db, const struct seen_events *seen, size_t first, struct diag *diag);
