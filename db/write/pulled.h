/* Which runs came from which LNT server. `url` is a suite's, without credentials. */
#pragma once

#include "db/db.h"
#include "src/remote/lnt_replies.h"

enum holding {
    HELD_NOT,
    HELD_STALE,   /* the server has changed it, or may have */
    HELD_REMOVED, /* the user removed or replaced it here, and the server has not changed it since */
    HELD,
};

/* A machine keeps the name that it got at its first pull, whichever of its namesakes come and go. */
bool db_name_pulled(struct db *db, struct arena *arena, const char *url, struct server_machines *machines,
                    struct diag *diag);

/* Sets the server's list against the cache, and fills in `held` for each of the machine's runs.
 * A pulled run that the list no longer vouches for is kept, as withdrawn. */
bool db_match_pulled(struct db *db, const char *url, const struct server_machine *machine, enum holding *held,
                     struct diag *diag);

/* Records that a server's run is stored as `run_id`, and deletes and counts the runs that this
 * replaces: those withdrawn from the same machine and order, and its own earlier content there.
 * Should a pull die between storing a run and this, the next one finds the run known and goes on. */
bool db_record_pulled(struct db *db, const char *url, const struct server_run *run, int64_t run_id,
                      size_t *replaced, struct diag *diag);

/* Private to db/, within a transaction: deletes a run at the user's wish. If the run was pulled, later pulls
 * leave it out. False if there is no such run. */
bool discard_run(struct db *db, int64_t run_id);
