/* How high the tests of earlier runs spiked by chance, which sets the bar for `regressed`. A spike is a rise
 * that the next runs do not keep. Its width is the number of runs that it lasts, and its score is its height
 * in the series' spike scale. */
#pragma once

#include "src/stats/panel/panel.h"

enum { MAX_SPIKE_WIDTH = 2 };

/* The highest scores of the spikes of one width, in each run. Ranks count from 1, for the highest. */
struct spike_scores {
    struct arena *arena;
    size_t run_count, width;
    size_t max_rank; /* that can be asked for */
    struct run_spikes *runs;
};

struct spike_scores spike_scores_new(struct arena *arena, size_t run_count, size_t width, size_t max_rank);

/* A panel, ready to be scored. */
struct spiky_panel {
    struct panel values;
    const uint16_t *runs; /* for each run of the panel, its index among the runs of the scores */
    struct panel medians; /* of up to three neighbours: those before run i at i, those from i on at i + 3 */
    struct panel squares; /* of the spikes and dips of width 1 */
    float sums_of_squares[MAX_PANEL_SERIES];
    const float *min_scales; /* one for each series */
};

/* The result borrows all its arguments. */
struct spiky_panel spiky_panel_new(struct arena *scratch, struct panel values, const uint16_t *runs,
                                   const float *min_scales);

/* Adds the scores of the panel's series. Writes each one's spike scale: the root mean square of its spikes
 * and dips, widened by its `min_scales`; NAN if the panel has too few runs for this width. */
void spike_scores_add(struct spike_scores *scores, const struct spiky_panel *panel, float *scales);

/* The mean, over the runs, of each run's score at `rank`. */
double usual_spike_score(const struct spike_scores *scores, size_t rank);

/* The score at that rank which chance gives about one run in thirty, in any of `table_count` such tables. */
double rare_spike_score(const struct spike_scores *scores, size_t rank, double table_count);
