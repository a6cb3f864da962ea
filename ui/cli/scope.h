/* The machine, test and metric that a setting or a note is for. */
#pragma once

#include "ui/cli/command.h"

struct series_scope {
    const char *machine, *test, *metric; /* each "" for any */

    /* What the cache has within it: */
    bool is_cached;
    const struct run_entry *first, *last; /* that have one of its series */
    struct texts metrics;
    struct texts units; /* that files state */
};

/* As --machine, --test and --metric say. */
bool scope_of(const struct options *options, struct series_scope *scope, struct diag *diag);

/* Opens the cache as the job's data, which must be closed. One that is to be added to is created. */
bool scope_open_cache(struct job *job, enum db_access access, struct diag *diag);

/* Parts of names become whole ones. What the cache lacks is kept, for files that are not stored. */
bool scope_resolve(struct job *job, struct series_scope *scope, struct diag *diag);
