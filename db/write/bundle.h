/* Turning a cache in memory, which db_merge() has filled, into the file of a bundle. */
#pragma once

#include <stdio.h>

#include "db/db.h"
#include "src/model/machine.h"

/* Cuts sources, orders that are paths, and private paths in parameters down to file names; see redact.h. */
bool db_redact_bundle(struct db *bundle, struct diag *diag);

/* Records that the bundle has these runs of its own only as history. */
bool db_mark_history(struct db *bundle, const struct run_list *runs, struct diag *diag);

/* Fails, and names the first loss, unless `bundle` has every run, profile file, note, setting, commit and
 * schema of `earlier`. A later import of a run's file, a later edit of a note, or another value of a setting
 * counts as having the earlier version. */
bool db_bundle_supersedes(struct db *bundle, struct db *earlier, struct diag *diag);

/* Writes a bundle, unless db_open_bundle() would refuse it. The caller checks the stream for errors. */
bool db_write_bundle(struct db *bundle, FILE *out, struct diag *diag);
