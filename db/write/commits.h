/* Storing what git says of the orders' labels. */
#pragma once

#include "db/db.h"
#include "src/base/text.h"
#include "src/model/commit.h"

/* Adds the orders' labels whose depth in git's history is known if `have_ancestry`, and else all others. */
bool db_read_order_labels(struct db *db, struct arena *arena, bool have_ancestry, struct texts *labels,
                          struct diag *diag);

/* Stores the commits. A machine's orders that abbreviate one commit are merged into the first of them, and
 * profile files at further abbreviations join that order. */
bool db_write_commits(struct db *db, const struct commits *commits, struct diag *diag);
