/* SQLite files that travel: bundles, which are caches like any other, and LNT's databases. Nothing in
 * them is trusted, and neither they nor their folders are written to. */
#pragma once

#include "db/db.h"
#include "src/import/files/walk.h"

/* By the first bytes of a file on disk. */
bool db_is_bundle(const char *path);

/* For reading like the cache. The samples of a large one are checked only as they are read. NULL on
 * failure. */
struct db *db_open_bundle(const char *path, struct diag *diag);

/* For db_merge(): a bundle, checked throughout, or an LNT instance's database. NULL on failure, and
 * then `is_unknown` says whether the file is merely some other program's. */
struct db *db_open_foreign(const struct file *file, bool *is_unknown, struct diag *diag);
