/* What is said of a profile as a whole. */
#pragma once

#include "ui/draw/canvas.h"
#include "ui/views/profile/functions.h"

/* "a.profdata", or "a.profdata → b.profdata", and its kind. */
struct styled_line profile_title(struct arena *arena, const struct profile_view *view);

/* Its sizes, thresholds and working set. */
struct styled_line summary_line(struct arena *arena, const struct profile *profile);

/* Of two: the change of the total, the overlap, and how many functions came, went or crossed. */
struct styled_line movement_line(struct arena *arena, const struct profile_view *view);

/* The detailed summary. */
struct table cutoffs_table(struct arena *arena, const struct profile *profile);

/* How much of the total the hottest counts make up, with the thresholds marked. Fills the area, of 5 rows or
 * more; false if the profile has no such summary. */
bool draw_cumulative_curve(struct area area, const struct profile *profile);
