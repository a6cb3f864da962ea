/* The cache: one SQLite file, or the same in memory. */
#pragma once

#include "src/base/diag.h"

struct db;

enum db_access { DB_READ, DB_WRITE };

/* Opens a cache; NULL on failure. A NULL path gives an empty cache in memory, as does an absent file with
 * DB_READ, which creates nothing. An older format is migrated; a newer, foreign or cut-off file is refused
 * untouched. */
struct db *db_open(const char *path, enum db_access access, struct diag *diag);

/* Opens an empty cache in memory that will never be written to a file. */
struct db *db_open_in_memory(struct diag *diag);

void db_close(struct db *db);
const char *db_path(const struct db *db); /* as given to db_open() */

/* Whether the file itself has been found full, read-only, locked or damaged, whatever was to be stored. */
bool db_is_unusable(const struct db *db);

/* Whether runs or profile files have been stored since the cache was opened. False while it is locked. */
bool db_has_grown(struct db *db);

/* Has `may_continue` called now and then during long reads. If it returns false, the read is cancelled. */
void db_set_cancel_check(struct db *db, bool (*may_continue)(void *context), void *context);
