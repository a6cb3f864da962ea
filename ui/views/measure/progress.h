/* The state of a measuring, in words. */
#pragma once

#include "src/measure/bisect.h"
#include "src/measure/runner.h"

struct progress {
    const struct versions *versions;
    const struct runner_status *status;
    const struct paired_comparison *comparison; /* the latest that was begun */
    const struct bisection *bisection;          /* NULL for `run` */
    const struct runner_spec *spec;
    const struct paired_options *options;
    bool is_done;
    const char *obstacle; /* once done: why the results are not complete, as a phrase; else NULL */
};

/* "building 1a2b3c4", "measuring main against v1.4" or the range that is left. It changes only now and then.
 */
const char *progress_stage_text(struct arena *arena, const struct progress *progress);

/* "3 builds, 25 executions"; without --build, only the executions. */
const char *progress_steps_text(struct arena *arena, const struct progress *progress);

/* "1m05s: 12 pairs, 2 of 3 rows open" */
const char *progress_count_text(struct arena *arena, const struct progress *progress);

/* "1h05m", "1m30s", "2s" or "0.25s", which --budget accepts too. */
const char *elapsed_text(struct arena *arena, int64_t milliseconds);

/* A version's label for use in a sentence: a command is put in backquotes, and a long one is cut. */
const char *version_name(struct arena *arena, const struct version *version);
