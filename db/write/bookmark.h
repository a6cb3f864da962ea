/* Reading and writing a bundle's bookmark. */
#pragma once

#include "db/db.h"
#include "src/export/bookmark.h"

/* Gives a zeroed bookmark if there is none. Skips unknown keys. The caller must check that the names and
 * numbers mean anything. */
bool db_read_bookmark(struct db *db, struct arena *arena, struct bookmark *bookmark, struct diag *diag);

bool db_write_bookmark(struct db *db, const struct bookmark *bookmark, struct diag *diag); /* only once */
