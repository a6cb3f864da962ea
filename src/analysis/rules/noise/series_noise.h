/* Estimates one series' level and its noise between runs, from the runs behind a comparison. */
#pragma once

#include "src/analysis/rules/noise/run_window.h"

/* Figures are in the unit of the values, and NAN where there are no runs to base them on. A level is the mean
 * of those recent runs that agree with the last three. */
struct series_noise {
    const double *values; /* one for each run of the window, with NAN in gaps */
    double noise;         /* the standard deviation of a run */
    size_t degrees;       /* the degrees of freedom of `noise` */

    double current, reference; /* the medians of each side's runs */
    double level;              /* of the runs that end with the reference's */
    double latest_level;       /* of the runs that end the history */
    size_t current_runs, reference_runs, level_runs, history_runs;
};

/* The noise is at least `min_noise`. The result borrows `values`. */
struct series_noise estimate_series_noise(struct arena *scratch, const struct run_window *window,
                                          const double *values, double min_noise);
