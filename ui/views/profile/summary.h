/* Text, a table and a plot about a profile as a whole. */
#pragma once

#include "ui/views/profile/functions.h"

/* "a.profdata" or "a.profdata → b.profdata", then the kind of profile, or that only shares compare. */
struct styled_line profile_title(struct arena *arena, const struct profile_view *view);

/* The profile's number of functions, total count, thresholds and working set. */
struct styled_line profile_summary_line(struct arena *arena, const struct profile *profile);

/* For a view of two profiles: the change of the total, the overlap, and how many functions were added,
 * removed or rewritten, or became or ceased to be hot. */
struct styled_line profile_difference_line(struct arena *arena, const struct profile_view *view);

/* LLVM's detailed summary: a row for each struct cutoff, which says how few counts make up a given share. */
struct table cutoffs_table(struct arena *arena, const struct profile *profile);

/* Plots how much of the total the hottest counts make up, with the thresholds marked. Fills the area, which
 * needs 5 rows. False, with nothing drawn, without cutoffs or counts, or if the area is too narrow. */
bool draw_cumulative_curve(struct area area, const struct profile *profile);
