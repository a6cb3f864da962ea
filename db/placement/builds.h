/* The machines of a host's builds, for callers outside db/. */
#pragma once

#include "db/db.h"
#include "src/model/run.h"

/* For a run of a file that is compared with the cache: if one of the cache's machines holds the same build of
 * the run's host, gives the run that machine's name. Stores nothing. */
bool db_adopt_machine_of_build(struct db *db, struct arena *arena, const char *format, struct run *run,
                               struct diag *diag);
