/* What `run` or `bisect` has done so far, and the lines that say so. */
#pragma once

#include "src/measure/bisect.h"
#include "src/measure/runner.h"
#include "ui/draw/canvas.h"

/* All is borrowed, and changes between two calls of the runner's `wait`. */
struct progress {
    const struct runner_spec *spec;
    const struct versions *versions;
    const struct runner_status *status;
    const struct paired_options *options;
    const struct paired_comparison *comparison; /* NULL for a bisection */
    const struct bisection *bisection;          /* NULL for `run` */
    bool is_done;
};

const char *version_label(const struct progress *progress, size_t version);

/* The two ends and the program, or the two commands, in about `width` cells. */
struct styled_line progress_caption(struct arena *arena, const struct progress *progress, int32_t width);

/* "Building main", "Pair 23 of at most 200", "Interrupted" and so on. */
struct styled_text progress_activity(struct arena *arena, const struct progress *progress);

const char *elapsed_text(struct arena *arena, const struct progress *progress); /* "0:41", "1:02:41" */

/* The step that ended the measuring, if the user has to know: a failure, or a stop before any pair. */
struct failed_step {
    size_t version;
    const struct step_result *result; /* NULL for none */
};

struct failed_step progress_failure(const struct progress *progress);
