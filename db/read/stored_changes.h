/* The changes that a bundle's sender found in a longer history than the bundle has. */
#pragma once

#include "db/db.h"
#include "src/analysis/change.h"
#include "src/base/text.h"

/* A hash of all that a search for changes depends on: the machine's runs and exclusions, its metrics as the
 * settings have them, and the threshold, which is NAN unless the user stated it. Bundles store it. */
int64_t search_digest(const struct machine *machine, double threshold);

/* Whether the database has a search of this machine whose digest still matches. */
bool db_has_stored_changes(struct db *db, const struct machine *machine, double threshold);

/* Reads the machine's stored changes as a search gives them: those of `metrics`, or if that is empty of all.
 * Fails if a change does not fit the machine's series and points. */
bool db_read_stored_changes(struct db *db, struct arena *arena, const struct machine *machine,
                            struct texts metrics, struct changes *changes, struct diag *diag);
