/* Which runs came from which LNT server. `url` is a suite's, without credentials. */
#pragma once

#include "db/db.h"
#include "src/remote/lnt_replies.h"

/* How the cache's copy of a server's run stands. */
enum pull_state {
    PULL_NEW,     /* never pulled */
    PULL_STALE,   /* the server has changed the run, or may have */
    PULL_REMOVED, /* the user removed or replaced the run here, and the server has not changed it since */
    PULL_CURRENT,
};

/* Gives each of the server's machines its `name` in the cache. A machine keeps the name that it got at its
 * first pull, whichever machines of the same name come and go on the server. */
bool db_name_pulled_machines(struct db *db, struct arena *arena, const char *url,
                             struct server_machines *machines, struct diag *diag);

/* Compares the server's list of a machine's runs with the cache, and fills in `states` for each listed run. A
 * pulled run that is no longer listed, or is listed differently, is kept but marked as withdrawn. */
bool db_match_pulled_runs(struct db *db, const char *url, const struct server_machine *machine,
                          enum pull_state *states, struct diag *diag);

/* Records that a server's run is stored as `run_id`. Deletes the runs that this replaces, and adds their
 * number to `replaced`: the withdrawn runs of the same machine and order, including the run's own earlier
 * content. If a pull dies between storing a run and this call, the next pull completes the record. */
bool db_record_pulled_run(struct db *db, const char *url, const struct server_run *run, int64_t run_id,
                          size_t *replaced, struct diag *diag);
