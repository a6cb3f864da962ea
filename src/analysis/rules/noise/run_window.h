/* The runs that bear on a comparison: the history, the reference's runs and current's. */
#pragma once

#include "src/analysis/rules/rule.h"
#include "src/stats/panel/series_noise.h"

struct run_window {
    size_t *run_indexes, count; /* each is an index into a series' centres */
    struct run_ranges ranges;   /* ranges of `run_indexes` */
    bool has_run_between; /* the newest run of the history is neither the reference's nor older than that */
};

struct run_window select_run_window(struct arena *arena, const struct column_pair *pair);

/* The runs of a window in which a series has a value. */
struct present_runs {
    uint16_t *positions; /* in the window, rising */
    size_t count;
    struct run_ranges ranges; /* ranges of `positions` */
};

/* `is_present` has an item for each run of the window. */
struct present_runs select_present_runs(struct arena *arena, const struct run_window *window,
                                        const bool *is_present);

/* The values of consecutive runs, without gaps. */
struct segment {
    double *values;
    size_t count;
};

/* How far the median of the values lies beyond the value that most of them reach, in the direction `sign`.
 * For two values that is half their distance. Reorders the values. */
double unrepeated_part(struct segment runs, double sign);
