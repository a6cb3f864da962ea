/* Storing what git says of the orders' labels. */
#pragma once

#include "db/db.h"
#include "src/base/text.h"
#include "src/model/commit.h"

/* Adds the labels of the orders whose depth in git's history is known, or else of all other orders. */
bool db_read_order_labels(struct db *db, struct arena *arena, bool have_ancestry, struct texts *labels,
                          struct diag *diag);

/* Stores the commits. A machine's orders that abbreviate one commit are merged into the first of them. */
bool db_write_commits(struct db *db, const struct commits *commits, struct diag *diag);
