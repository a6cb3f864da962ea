/* The policy, the state and the counts of one import into a cache. */
#pragma once

#include "src/base/text.h"
#include "src/model/path_order.h"

/* What to do with a new run that shares tests with a stored run of its machine and order. */
enum merge_policy {
    MERGE_APPEND,
    MERGE_REPLACE, /* replace the series that the new run measures again, and all of a run that it corrects */
    MERGE_REJECT,
    MERGE_ALWAYS,   /* append, even if an equal run is stored */
    MERGE_UNSTATED, /* append, but refuse if the order is merely the file's name */
    MERGE_BY_PATH,  /* append, but if the order is merely the file's name, use the whole path instead */
};

struct store_counts {
    size_t runs, samples, schemas;
    size_t pooled;          /* the runs whose samples are pooled with those of an earlier import */
    size_t known, replaced; /* runs that were stored already, and stored runs that were replaced */
    size_t notes, settings, commits;
    size_t profile_files, known_profile_files; /* newly stored, and stored already */
    size_t overruled; /* notes, settings and definitions that yielded to different ones in the cache */
    size_t withheld;  /* settings and the like that were left out, as `struct merge_options` explains */
};

/* What placement (see placement.h) learns during an import. Set the first three members and zero the rest. */
struct placement {
    struct arena *arena;
    bool is_machine_stated, is_order_stated; /* by the user, for all files */

    struct texts notices; /* for the user, complete after db_finish_placement() */

    struct path_patterns patterns; /* its arena is NULL until the stored files' patterns have been read */
    struct interner folder_files;  /* names, without extensions, of files that took a folder's order */
    struct interner host_machines; /* the machines that this import's files named after a host */
    struct interner pool_aliases;  /* the pools that those files would have without their number of CPUs */
    struct texts aliased_pools;    /* the true pool for each of `pool_aliases` */
    VEC(int64_t) unplaced_profile_files; /* ids of the files that name no machine, and have no run yet */
};

/* The machine that this import has chosen for a host, format and build. */
struct placed_build {
    const char *key, *machine;
};

struct placed_builds VEC_OF(struct placed_build);

/* One import. Set the first three members and zero the rest. */
struct import_state {
    enum merge_policy merge;
    struct placement *placement; /* NULL stores everything under the names that it comes with */
    bool separates_builds;       /* each build of a host gets its own machine, even without a placement */
    struct store_counts counts;
    int64_t first_run_id, first_profile_file_id; /* this import's rows start here; it never replaces them */
    struct placed_builds placed_builds; /* here, so that a file that fails takes its own entries back */
    int64_t last_run_id;                /* the run that was last stored, or found to be stored */
};
