/* Copying what one open database holds into another. */
#pragma once

#include "db/merge/options.h"
#include "db/write/write.h"

/* Copies all or nothing, and a second merge changes nothing: a run or profile file is known by its names and
 * digest. Two notes with one key are combined by note_merge(). The settings, commits and schemas that `into`
 * has stay as they are, except that an LNT instance's schemas replace them. `options` may be NULL. */
bool db_merge(struct db *into, struct import_state *store, struct db *from,
              const struct merge_options *options, struct diag *diag);
