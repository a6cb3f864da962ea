#ifndef BENCHTOP_DB_COMMITS_H
#define BENCHTOP_DB_COMMITS_H

#include "db/db.h"
#include "src/base/text.h"
#include "src/model/commit.h"

/* Those of the orders whose place in git's history is not known yet. */
bool db_read_unplaced_labels(struct db *db, struct arena *arena, struct texts *labels, struct diag *diag);

bool db_write_commits(struct db *db, const struct commits *commits, struct diag *diag);

#endif
