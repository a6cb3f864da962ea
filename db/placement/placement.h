/* Choosing the machine and order of what does not plainly name them, by what the cache holds. */
#pragma once

#include "db/write/write.h"
#include "src/base/text.h"
#include "src/model/path_order.h"

/* Of one import of files. Set the first three members and zero the rest. */
struct placement {
    struct arena *arena;
    bool is_machine_stated, is_order_stated; /* by the user, for all files */

    struct texts notices; /* for the user, complete after db_finish_placement() */

    struct path_patterns patterns; /* its arena is NULL until the cache's own have been read */
    struct interner folder_files;  /* names, without extensions, of files that took a folder's order */
    struct interner host_machines; /* the machines that this import's files named after a host */
    struct interner pool_aliases;  /* the pools of those files, had they not stated their number of CPUs, */
    struct texts aliased_pools;    /* and as they are */
    VEC(int64_t) unplaced_profile_files; /* ids of those that name no machine, and found no run yet */
};

/* After the last file: joins hosts into pools, and places what arrived before the files that it belongs with.
 */
bool db_finish_placement(struct db *db, struct store *store, struct diag *diag);
