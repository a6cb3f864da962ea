/* The noise of each candidate of a metric, learned from earlier and repeated runs after removing each run's
 * effect: the part that all its tests share. Values are logarithms, with worse up. */
#pragma once

#include "src/analysis/rules/noise/candidate.h"

struct series_estimate {
    const struct candidate *candidate;
    struct series_noise stats; /* the noise is drawn towards the metric's median, which adds to the degrees */
};

struct metric_noise {
    VEC(struct series_estimate) estimates; /* for the candidates that have enough runs */
    struct series_noise effects; /* the runs' effects as a series; zeroed if tests or runs are too few */
    double scatter_ratio;        /* how much wider than usual the tests scatter in current; at least 1 */
    double skew;                 /* how much wider the noise is towards worse, and narrower towards better */
};

struct metric_noise estimate_metric_noise(struct arena *arena, const struct candidates *candidates);
