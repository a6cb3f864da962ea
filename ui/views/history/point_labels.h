/* Dates and short names for the points of a history, as its chart shows them. */
#pragma once

#include "src/model/run_set.h"
#include "ui/draw/chart.h"

int64_t point_time(struct run_set point); /* or NO_TIME */

/* The names as an axis shows them. Long ones lose the words at their start and end that all of them share, as
 * "cpython-nogil.json" becomes "…nogil…". */
const char **axis_point_names(struct arena *arena, const char *const *names, size_t count);

/* Whether all of one or more points have times, and span enough days for dates to tell them apart. */
bool points_are_dated(struct arena *arena, const struct run_set *points, size_t count);

/* Labels for an x axis of `cells` that shows `count` points from `first` on: dates if those points are dated,
 * and else some of the `names`. A date that is out of sequence is left out. */
struct chart_labels point_axis_labels(struct arena *arena, const struct run_set *points,
                                      const char *const *names, size_t first, size_t count, int32_t cells);
