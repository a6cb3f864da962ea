/* Estimates each series' level and its noise between runs, from the runs behind a comparison. */
#pragma once

#include "src/stats/panel/panel.h"

/* The runs of a comparison. The history comes first, oldest run first. The reference's runs are a part of the
 * history, or else follow it. Current's runs come last. */
struct run_ranges {
    struct index_range history, reference, current;
};

/* Figures are in the unit of the values, and NAN where there are no runs to base them on. A level is the mean
 * of those recent runs that agree with the last three. */
struct series_noise {
    double noise;              /* the standard deviation of a run */
    double current, reference; /* the medians of each side's runs */
    double level;              /* of the runs that end with the reference's */
    double latest_level;       /* of the runs that end the history */
    size_t degrees;            /* the degrees of freedom of `noise` */
    size_t current_runs, reference_runs, level_runs, history_runs;
};

size_t noise_degrees(struct run_ranges ranges); /* 0 if a side has no runs */

/* Writes an estimate for each series. Its noise is at least its `min_noises`. noise_degrees() must not be 0.
 */
void estimate_series_noise(struct arena *scratch, struct panel panel, struct run_ranges ranges,
                           const double *min_noises, struct series_noise *estimates);
