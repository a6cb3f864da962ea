/* The cache: one SQLite file, or the same in memory. */
#pragma once

#include "src/base/diag.h"

struct db;

enum db_access {
    DB_READ, /* a file that does not exist reads as empty, and is not created */
    DB_WRITE,
};

/* A NULL path opens an empty cache in memory. An older format is migrated; a newer, foreign or
 * cut-off file is refused untouched. NULL on failure. */
struct db *db_open(const char *path, enum db_access access, struct diag *diag);
/* An empty one in memory that is never written out. */
struct db *db_open_in_memory(struct diag *diag);

void db_close(struct db *db);

const char *db_path(const struct db *db); /* as it was given */

/* Whether the file itself has been found full, read-only, locked or damaged, whatever was to be stored. */
bool db_is_unusable(const struct db *db);

/* Whether runs or recordings have come into the cache since it was opened. False if only waiting could tell.
 */
bool db_has_grown(struct db *db);

/* Has `watcher` called now and then during long reads. When it returns false, the read fails as
 * cancelled. */
void db_watch(struct db *db, bool (*watcher)(void *context), void *context);
