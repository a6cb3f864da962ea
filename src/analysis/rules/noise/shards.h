/* Shards are runs of one order that share no test, such as the files of a project's benchmark programs. They
 * do not repeat each other, so the noise rule takes them for one run. */
#pragma once

#include "src/analysis/rules/noise/run_window.h"

/* The window for the series of one metric. Each run joins the first of its order's merged runs that has none
 * of its series. The ranges of the history, the reference and current stay apart. */
struct run_window merge_shards(struct arena *arena, const struct run_window *window,
                               const struct series_table *table, const struct metric_group *group);

/* The centres that the window's `run_indexes` refer to: the series' own, or merged ones in the arena. */
const double *centres_in_window(struct arena *arena, const struct run_window *window,
                                const struct series *series);
