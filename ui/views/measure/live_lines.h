/* What the live screens say of the state of a measuring. */
#pragma once

#include "ui/draw/canvas.h"
#include "ui/views/measure/progress.h"

const char *version_label(const struct progress *progress, size_t version);

/* The two ends and the program, or the two commands in about `width` cells. */
struct styled_line progress_caption(struct arena *arena, const struct progress *progress, int32_t width);

/* "Building main", "Pair 23 of at most 200", "Interrupted" and so on. */
struct styled_text progress_activity(struct arena *arena, const struct progress *progress);

const char *clock_text(struct arena *arena, int64_t milliseconds); /* "0:41", "1:02:41" */

struct failure_text {
    const char *reason;     /* NULL if nothing failed */
    const char *output_end; /* may be NULL */
};

struct failure_text progress_failure(const struct progress *progress); /* an interruption is none */
