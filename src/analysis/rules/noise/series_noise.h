/* Estimates one series' levels and its noise between runs, from the runs behind a comparison. */
#pragma once

#include "src/analysis/rules/rule.h"
#include "src/stats/levels.h"

struct index_range {
    size_t first, end;
};

/* The values of consecutive runs, without gaps. */
struct segment {
    double *values;
    size_t count;
};

/* Copies the values in a range that are not NAN. */
struct segment copy_without_gaps(struct arena *arena, const double *values, struct index_range range);

/* The runs that bear on a comparison. */
struct run_window {
    size_t *run_indexes, count; /* each is an index into a series' centres */
    /* Ranges of `run_indexes`. First is the history, oldest run first; the reference is in it or next. */
    struct index_range history, reference, current;
};

struct run_window select_run_window(struct arena *arena, const struct column_pair *pair);

/* Figures are in the unit of the values, and NAN where there are no runs to base them on. The history is
 * split at its steps into segments, within which runs differ only by chance. */
struct series_noise {
    double current, reference; /* robust means of each side's own runs */
    double level;              /* the robust mean of the segment that the reference belongs to */
    double latest;             /* the same for the segment that ends the history */
    size_t current_runs, reference_runs, level_runs;

    size_t confirming_runs; /* earlier runs, after the reference's segment, that lie where current does */
    double nearest;         /* of current's runs, the value that is farthest towards the level */

    double noise;             /* the standard deviation of a run */
    size_t degrees;           /* the degrees of freedom of `noise` */
    double above, below;      /* the sums of the squared residuals on each side of the levels */
    bool are_ranges_disjoint; /* every run of one side lies below every run of the other */
};

/* How much an outlying run adds to the noise: at most a few standard deviations, or, if outliers may recur,
 * as much as the second largest residual if that is more. */
enum outliers { OUTLIERS_CAPPED, OUTLIERS_MAY_RECUR };

/* `values` has one value for each run of the window, with NAN in gaps. */
struct series_noise estimate_series_noise(struct arena *scratch, const struct run_window *window,
                                          const double *values, struct minimums floors,
                                          enum outliers outliers);
