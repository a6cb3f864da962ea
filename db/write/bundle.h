/* From a cache in memory, which db_merge() has filled, to the file of a bundle. */
#pragma once

#include <stdio.h>

#include "db/db.h"

/* Cuts the paths and URLs of the sources, and the private paths in parameters, down to file names. */
bool db_redact_bundle(struct db *bundle, struct diag *diag);

/* Fails, and names the first loss, unless `bundle` has every run, recording, note, setting, commit and schema
 * of `earlier`. A later reading of a run's file, a later edit of a note, or another value of a setting stands
 * for the earlier one. */
bool db_bundle_supersedes(struct db *bundle, struct db *earlier, struct diag *diag);

/* Writes the bytes of a bundle, unless opening them would be refused. Errors of the stream stay in the
 * stream. */
bool db_write_bundle(struct db *bundle, FILE *out, struct diag *diag);
