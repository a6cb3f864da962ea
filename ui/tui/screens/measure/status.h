/* What the live screens share: the caption, the profiles, the lines on the progress, and the output of a
 * failed step. */
#pragma once

#include "ui/tui/explorer.h"
#include "ui/views/measure/live_lines.h"

struct profile_pairs VEC_OF(struct loaded_files);

/* The start of the state of the Run and the Bisect screen. */
struct live_state {
    const struct progress *progress;
    double reach;                  /* of the intervals' axis, as last drawn */
    struct profile_pairs profiles; /* that --profile has recorded, once all is done */
};

struct styled_line live_caption(const struct screen *screen, struct arena *arena);

/* Opens the profiles whose new side has this label, which may be NULL, or else the first. */
void live_open_profiles(struct explorer *explorer, const char *label);
bool live_has_profiles(const struct explorer *explorer);

/* Draws the activity, `details` and the elapsed time, and below them the latest notice. Returns the next y.
 */
int32_t draw_progress(struct area area, const struct progress *progress, const struct styled_line *details);

/* Draws the reason and the end of the output, in at most `max_rows`. Returns the rows used. */
int32_t draw_failure(struct area area, struct failure_text failure, int32_t max_rows);
