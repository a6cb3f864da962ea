/* What a merge copies, and under which names. */
#pragma once

#include "src/base/text.h"
#include "src/model/batch.h"
#include "src/model/setting.h"

/* A part of a cache: some runs, perhaps only some of their series, and the annotations on those. */
struct merge_subset {
    const struct run_entry *const *runs;
    size_t run_count;

    /* Whether to copy a series, or a test's hash if `metric` is NULL. A renamed test is also tried under its
     * later names. A run of which nothing is included is left out. A NULL function includes everything. */
    bool (*includes)(const void *selection, const char *test, const struct metric *metric);
    const void *selection;

    struct profile_file_entries profile_files; /* a file tied to a test is copied only with that test */

    const struct settings *settings; /* unless NULL, these and their notes stand in for the stored ones */
};

/* Zeroed options copy all runs as they are. */
struct merge_options {
    const struct merge_subset *subset;
    const char *machine, *order; /* if not NULL, replace the names in the runs and in their annotations */

    /* What changes verdicts (settings, the state `expected`, definitions of metrics) is withheld from the
     * user's own machines, which are those in `into` and in `own_machines`, unless `applies_settings`. A
     * notice lists what was withheld. */
    bool applies_settings;
    struct texts own_machines;
    bool is_column; /* `into` holds a column of a comparison, so its machines are not the user's own */

    /* Either may be NULL. `before_run` may change a run before it is stored, or return false to cancel the
     * merge; `done` goes from 0 to 1. */
    void *context;
    bool (*before_run)(void *context, struct arena *arena, struct run *run, double done);
    void (*notice)(void *context, const char *text);
};
