/* A balanced panel: a few series that have values in the same runs. The values of one run lie together, so a
 * loop over the series is vectorised. Each series is computed on its own, and so gives the same bits in any
 * panel. Values are logarithms of ratios near 1, for which single precision is enough. */
#pragma once

#include "src/base/arena.h"
#include "src/base/simd.h"

enum { MAX_PANEL_SERIES = 64 }; /* so that a panel and its temporaries fit in the processor's first cache */

struct panel {
    float *values; /* finite */
    size_t series_count, run_count;
};

struct index_range {
    size_t first, end;
};

struct panel panel_new(struct arena *arena, size_t series_count, size_t run_count); /* all 0 */

/* The value of each series in one run. */
static inline float *panel_run(struct panel panel, size_t run)
{
    return panel.values + run * panel.series_count;
}

/* Some of the panel's runs, which share its memory. */
static inline struct panel panel_part(struct panel panel, struct index_range runs)
{
    return (struct panel){panel_run(panel, runs.first), panel.series_count, runs.end - runs.first};
}

/* Sets the value of series s in run r to log(series[s][indexes[r]] / series[s][indexes[base_run]]). All those
 * numbers must be positive. */
void panel_set_log_ratios(struct panel panel, const double *const *series, const size_t *indexes,
                          size_t base_run);

/* Writes the two middle values of each series: the same value twice if the runs are odd in number, and NAN if
 * there are none. */
void panel_middles(struct arena *scratch, struct panel panel, float *lower, float *upper);

/* Writes the median of each series; NAN if the panel has no runs. */
void panel_medians(struct arena *scratch, struct panel panel, float *medians);
