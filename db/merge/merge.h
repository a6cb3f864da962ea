/* Copying what one open database holds into another. */
#pragma once

#include "db/write/write.h"
#include "src/model/machine.h"
#include "src/model/profile/profile_file.h"

/* A part of a cache: some runs, perhaps only some of their series, and what bears on those. */
struct merge_subset {
    const struct run_entry *const *runs;
    size_t run_count;

    /* NULL for all. It is asked with a NULL quantity about a test's hash, and under a test's later
     * names too. A run of which nothing is held is left out. */
    bool (*holds)(const void *selection, const char *test, const struct metric *metric);
    const void *selection;

    struct profile_file_entries profile_files; /* one that is tied to a test goes only if that is held */
};

/* Zeroed, it takes all runs as they are. */
struct merge_options {
    const struct merge_subset *merge_subset;
    const char *machine, *order; /* in place of those of the runs, and of what bears on them */

    /* What changes verdicts (settings, the state `expected`, definitions of metrics) is taken only for
     * machines that are neither in `into` nor among `own_machines`, unless `applies_settings`. A notice lists
     * the rest. */
    bool applies_settings;
    struct texts own_machines;

    /* Either may be NULL. `admit` may change a run before it is stored, or cancel the merge with false;
     * `done` is 0 to 1. */
    void *context;
    bool (*admit)(void *context, struct arena *arena, struct run *run, double done);
    void (*notice)(void *context, const char *text);
};

/* All or nothing, and a second time nothing. A run or recording is known by its place and digest. Of two
 * notes the later holds in what both say, and quotes the text of one that it displaces. Settings, commits and
 * schemas that `into` has stay as they are; only an LNT instance's schemas replace them. `how` may be NULL.
 */
bool db_merge(struct db *into, struct store *store, struct db *from, const struct merge_options *how,
              struct diag *diag);
