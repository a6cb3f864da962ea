/* The machine, test and metric that a setting or a note is for. */
#pragma once

#include "ui/cli/job.h"

struct series_scope {
    const char *machine, *test, *metric; /* each "" for any */

    /* What the cache has in this scope; set by scope_resolve(): */
    bool is_cached;
    const struct run_entry *first, *last; /* the first and last run of one matching series */
    struct texts metrics;
    struct texts units; /* as the files state them */
};

bool scope_from_options(const struct options *options, struct series_scope *scope, struct diag *diag);

/* Opens the cache in the job's workspace, which must not be open yet. DB_WRITE creates a missing cache. */
bool scope_open_cache(struct job *job, enum db_access access, struct diag *diag);

/* Completes partial names from the cache. An unknown name is kept, for files that are not stored. */
bool scope_resolve(struct job *job, struct series_scope *scope, struct diag *diag);
