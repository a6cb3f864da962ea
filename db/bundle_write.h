/* From a cache in memory, which db_merge() has filled, to the file of a bundle. */
#ifndef BENCHTOP_DB_BUNDLE_WRITE_H
#define BENCHTOP_DB_BUNDLE_WRITE_H

#include <stdio.h>

#include "db/db.h"

/* Fails, and names the first loss, unless `bundle` has every run, recording, note, setting, commit and schema
 * of `earlier`. A later edit of a note, or another value of a setting, stands for the earlier one. */
bool db_bundle_supersedes(struct db *bundle, struct db *earlier, struct diag *diag);

/* Cuts the paths and URLs in `bundle` down to file names, and writes its bytes, unless opening those would be
 * refused. Errors of the stream stay in the stream. */
bool db_write_bundle(struct db *bundle, FILE *out, struct diag *diag);

#endif
