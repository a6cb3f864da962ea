#pragma once

#include "db/db.h"
#include "src/base/text.h"
#include "src/model/commit.h"

/* Of the orders whose place in git's history is known, or of the others. It adds to `labels`. */
bool db_read_labels(struct db *db, struct arena *arena, bool are_placed, struct texts *labels,
                    struct diag *diag);

/* Orders that are abbreviations of one commit become the first of them. */
bool db_write_commits(struct db *db, const struct commits *commits, struct diag *diag);
