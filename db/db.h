/* The cache: one SQLite file, or the same in memory. */
#pragma once

#include "src/base/diag.h"

struct db;

enum db_access { DB_READ, DB_WRITE };

/* Opens a cache; NULL on failure. An absent or empty file becomes a cache with DB_WRITE; with DB_READ, as for
 * a NULL path, the result is an empty cache in memory. An older format is read as it is, and migrated by the
 * first write; a newer, foreign or cut-off file is refused untouched. */
struct db *db_open(const char *path, enum db_access access, struct diag *diag);

/* Opens an empty cache in memory that will never be written to a file. */
struct db *db_open_in_memory(struct diag *diag);

void db_close(struct db *db);
const char *db_path(const struct db *db); /* as given to db_open() */

/* Whether any call so far has found the file itself full, read-only, locked or damaged. */
bool db_is_unusable(const struct db *db);

/* Takes a read lock and holds it until db_release_read_lock(), so that no read in between has to wait. False
 * at once if another program has locked the file. Releasing without a lock does nothing. */
bool db_try_read_lock(struct db *db);
void db_release_read_lock(struct db *db);

/* Whether a cache has appeared at the path, or gained runs or profile files, since db_open(). False while the
 * file is locked or unreadable, and for a bundle. */
bool db_has_grown(struct db *db);

/* Has `may_continue` called during long reads and waits for a lock. If it returns false, those fail. */
void db_set_cancel_check(struct db *db, bool (*may_continue)(void *context), void *context);
