/* Stores files and batches in a workspace's database. */
#pragma once

#include "db/write/write.h"
#include "ui/workspace/workspace.h"

/* What the imported runs are to become. */
enum import_purpose {
    IMPORT_HISTORY,      /* runs at their own machines and orders */
    IMPORT_COLUMN,       /* one column of a comparison */
    IMPORT_EARLIER_RUNS, /* the runs before the first column, which show its noise */
};

/* One import. Set the first five members and zero the rest. A workspace without a database gets the cache,
 * which is created once there is something to store. */
struct import_target {
    struct workspace *workspace;
    struct import_state store; /* how runs are merged, and what has been stored */
    enum import_purpose purpose;
    bool stops_at_history;     /* for a column: stop, without storing the file, at a machine's second order */
    struct db *compared_cache; /* for a column: files take their builds' machine names from it; may be NULL */

    size_t files;          /* stored so far */
    bool found_history;    /* `stops_at_history` has stopped the import */
    bool has_cache_failed; /* the import stopped, since the cache would fail for every further file */

    const struct import_options *options; /* during import_input() */
    struct interner machines;             /* for `stops_at_history`: the machines that state an order */
    struct texts first_orders;            /* the first order that each of those machines stated */
};

/* Stores a batch, adapted to the target's purpose. Once `found_history` is set, succeeds without storing. */
bool import_batch(struct import_target *target, const struct batch *batch, struct diag *diag);

/* Imports the input's paths or archive. A bad file becomes a notice, and counts in the workspace's
 * `bad_files`. False only if the user cancelled. */
bool import_input(struct import_target *target, const struct input_spec *input,
                  const struct import_options *options);

/* Fails if nothing could be read of a path that the user named, since what is left would pass for the whole.
 * `diag` is "" if the listener has shown the reason. */
bool import_check_paths_read(const struct workspace *workspace, struct diag *diag);

/* Always false. `diag` says why an import stored no runs, or is "" if the listener has shown the reason. */
bool import_fail_no_runs(const struct workspace *workspace, struct diag *diag);
