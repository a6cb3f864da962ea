#pragma once

#include "db/db.h"
#include "src/model/edit.h"

/* With the notes. The most general first: a test counts for more than a metric, and that for more than a
 * machine. */
bool db_read_settings(struct db *db, struct arena *arena, struct settings *settings, struct diag *diag);

/* All or none. */
bool db_annotate(struct db *db, const struct annotation *annotations, size_t count, struct diag *diag);

/* edits_apply() on the cache, under one lock: all or none. The rewritten edits have texts in the arena. */
bool db_edit(struct db *db, struct arena *arena, struct edits *edits, struct diag *diag);
