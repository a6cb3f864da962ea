/* The noise of each candidate of a metric, learned from earlier and repeated runs after removing each run's
 * effect: the part that all its tests share. Values are logarithms, with worse up. */
#pragma once

#include "src/analysis/rules/noise/panels.h"

struct series_estimate {
    struct candidate *candidate;
    struct series_noise stats; /* the noise is drawn towards the metric's median, which adds to the degrees */
    double shared_change;      /* the part of the candidate's change that the runs' effects explain */
    double last_history_value; /* the value in the newest run of the history; NAN in a gap */

    /* Filled in by judge_by_runs(): */
    double excess; /* how far current lies beyond the level, in the direction of the change */
    double score;  /* the same in standard errors */
    double p;      /* of the score; 1 for a change within its limit */
};

struct metric_noise {
    VEC(struct series_estimate) estimates; /* for the candidates that have enough runs */
    struct candidate_panels panels;        /* net of the effects */

    /* The runs' effects as a series: */
    struct panel effect_values;
    struct present_runs effect_runs;
    struct series_estimate effects; /* has no candidate; zeroed if tests or runs are too few */

    double typical_noise; /* the median of the series' own noises */
    double scatter_ratio; /* how much wider than usual the tests scatter in current; at least 1 */
};

struct metric_noise estimate_metric_noise(struct arena *arena, const struct candidates *candidates);
