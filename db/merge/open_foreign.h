/* Opening other people's SQLite files: bundles, which are caches like any other, and LNT's databases. Nothing
 * in such a file is trusted, and neither the file nor its folder is written to. */
#pragma once

#include "db/db.h"
#include "src/import/files/walk.h"

bool db_is_bundle(const char *path); /* whether a file on disk starts like a bundle or a cache */

/* Opens a bundle for reading; NULL on failure. A large bundle's samples are checked only as they are read. */
struct db *db_open_bundle(const char *path, struct diag *diag);

/* Opens a bundle, checked throughout, or an LNT instance's database, for db_merge(). NULL on failure, and
 * then `is_unknown` says whether the file is merely some other program's database. */
struct db *db_open_foreign(const struct file *file, bool *is_unknown, struct diag *diag);
