/* The machine, test and metric that a setting or a note is for. */
#pragma once

#include "ui/cli/job.h"

struct series_scope {
    const char *machine, *test, *metric; /* each "" for any */

    /* What the cache has in this scope; set by scope_resolve(): */
    bool is_cached;                       /* some series matches */
    const char *suggestion;               /* did_you_mean() for a name that the cache lacks; may be NULL */
    const struct run_entry *first, *last; /* the first and last run of one matching series */
    struct texts metrics;
    struct texts units; /* as the files state them, except for LNT's metrics */
};

/* Takes the names as they were typed. Fails if --machine, --order or --metric is repeated. */
bool scope_from_options(const struct options *options, struct series_scope *scope, struct diag *diag);

/* Opens the cache in the job's workspace, which must not be open yet. DB_WRITE creates a missing cache. Only
 * the settings for orders are applied, so that a test can be named as it was before an alias. */
bool scope_open_cache(struct job *job, enum db_access access, struct diag *diag);

/* Completes partial names from the cache, and fails if one is ambiguous. A name that the cache lacks is kept,
 * since it may be meant for files that are not stored. */
bool scope_resolve(struct job *job, struct series_scope *scope, struct diag *diag);
