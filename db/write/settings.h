/* Reading and writing the cache's settings and notes. */
#pragma once

#include "db/db.h"
#include "src/model/edit.h"

/* Reads the settings and the notes. The most general setting comes first: naming a test is more specific than
 * naming a metric, which is more specific than naming a machine. */
bool db_read_settings(struct db *db, struct arena *arena, struct settings *settings, struct diag *diag);

/* Overwrites the settings and notes, all or none. A setting without a value, or a blank note, is removed. */
bool db_write_annotations(struct db *db, const struct annotation *annotations, size_t count,
                          struct diag *diag);

/* The same, for all of the settings and their notes. */
bool db_write_settings(struct db *db, const struct settings *settings, struct diag *diag);

/* Runs edits_apply() on the cache, all or none under one lock. The edits' new texts are in the arena. */
bool db_apply_edits(struct db *db, struct arena *arena, struct edits *edits, struct diag *diag);
