/* What the live screens share: the caption, the lines on the progress, and the output of a failed step. */
#pragma once

#include "ui/tui/explorer.h"
#include "ui/views/measure/live_lines.h"

/* The start of the state of the Run and the Bisect screen. */
struct live_state {
    const struct progress *progress;
    double reach; /* of the intervals' axis, as last drawn */
};

struct styled_line live_caption(const struct screen *screen, struct arena *arena);

/* Draws the activity, `details` and the elapsed time, and below them the latest notice. Returns the next y.
 */
int32_t draw_progress(struct area area, const struct progress *progress, const struct styled_line *details);

/* Draws the reason and the end of the output, in at most `max_rows`. Returns the rows used. */
int32_t draw_failure(struct area area, struct failure_text failure, int32_t max_rows);
