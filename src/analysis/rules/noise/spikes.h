/* How high the tests of earlier runs spiked by chance, which sets the bar for `regressed`. A spike is a rise
 * that the next runs do not keep, and its score is its height in the series' spike scale. */
#pragma once

#include "src/base/arena.h"

enum { MIN_SPIKE_RUNS = 3 }; /* beside a spike; with fewer, the spike distorts its own scale */

struct spike_scores {
    struct arena *arena;
    size_t run_count;
    size_t width; /* how many successive runs a spike must last: 1 or 2 */
    struct run_spikes *runs;
};

struct spike_scores spike_scores_new(struct arena *arena, size_t run_count, size_t width);

/* Adds the scores of a series, which has a value for each run, or NAN in a gap. Returns its spike scale: the
 * root mean square of its spikes and dips, widened by `min_scale`. NAN if the series has too few values. */
double spike_scores_add(struct spike_scores *scores, struct arena *scratch, const double *values,
                        double min_scale);

/* The mean, over the runs, of each run's highest score, or of the one at a later `rank`, counted from 1. */
double usual_spike_score(const struct spike_scores *scores, size_t rank);

/* The score at that rank which chance gives about one run in thirty, in any of `table_count` such tables. */
double rare_spike_score(const struct spike_scores *scores, size_t rank, double table_count);
