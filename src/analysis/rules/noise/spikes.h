/* How high the tests of earlier runs spiked by chance, which sets the bar for `regressed`. A spike is a rise
 * that the next runs do not keep. Its width is the number of runs that it lasts, and its score is its height
 * in the series' spike scale. */
#pragma once

#include <stdbool.h>

#include "src/base/arena.h"

enum { MAX_SPIKE_WIDTH = 2 };

/* The scores of the spikes of one width. */
struct spike_scores {
    struct arena *arena;
    size_t run_count, width;
    struct run_spikes *runs;
};

struct spike_scores spike_scores_new(struct arena *arena, size_t run_count, size_t width);

/* One series, ready to be scored. */
struct spiky_series {
    size_t count, *runs; /* the runs that have a value */
    double *values;      /* one for each of `runs` */
    double *medians; /* of up to three neighbours: those before value i at [i], those from i on at [i + 3] */
    double *squares, sum_of_squares; /* of the spikes and dips of width 1 */
    double min_scale;
};

/* `values` has one for each run, with NAN in gaps. */
struct spiky_series spiky_series_new(struct arena *scratch, const double *values, size_t run_count,
                                     double min_scale);

/* Adds the series' scores, and returns its spike scale: the root mean square of its spikes and dips, widened
 * by `min_scale`. NAN if the series has too few values for this width. */
double spike_scores_add(struct spike_scores *scores, const struct spiky_series *series);

/* The mean, over the runs, of each run's highest score, or of the one at a later `rank`, counted from 1. */
double usual_spike_score(const struct spike_scores *scores, size_t rank);

/* The score at that rank which chance gives about one run in thirty, in any of `table_count` such tables. */
double rare_spike_score(const struct spike_scores *scores, size_t rank, double table_count);
