#include "src/stats/panel/panel.h"

#include <math.h>
#include <string.h>

#include "src/stats/robust.h"

enum { MAX_QUICKLY_SORTED_RUNS = 3 }; /* with more, the sorting network pays only for whole vectors */

static const float max_small_change = 0.4F; /* up to this size, log1p_of_small() has single precision */

struct panel panel_new(struct arena *arena, size_t series_count, size_t run_count)
{
    float *values = NEW(arena, float, (series_count * run_count + LANES));
    values += -(uintptr_t)values / sizeof *values % LANES; /* no vector then spans two lines of the cache */
    return (struct panel){values, series_count, run_count};
}

/* log(1 + x) = 2 artanh(x / (2 + x)), by the Taylor series. Unlike the library's, it can be vectorised. */
static inline float log1p_of_small(float x)
{
    const float z = x / (2 + x), square = z * z;
    return z * (2 + square * (2.F / 3 + square * (2.F / 5 + square * (2.F / 7 + square * (2.F / 9)))));
}

VECTORISED void panel_set_log_ratios(struct panel panel, const double *const *series, const size_t *indexes,
                                     size_t base_run)
{
    for (size_t i = 0; i < panel.series_count; i++) {
        const double base = series[i][indexes[base_run]], inverse = 1 / base;
        for (size_t run = 0; run < panel.run_count; run++)
            panel_run(panel, run)[i] = (float)((series[i][indexes[run]] - base) * inverse);
    }
    int32_t large_changes[MAX_PANEL_SERIES] = {0};
    for (size_t run = 0; run < panel.run_count; run++) {
        float *values = panel_run(panel, run);
        FOR_EACH_LANE(i, panel.series_count) {
            large_changes[i] += !(fabsf(values[i]) <= max_small_change);
            values[i] = log1p_of_small(values[i]);
        }
    }
    for (size_t i = 0; i < panel.series_count; i++) {
        const double base = large_changes[i] ? log(series[i][indexes[base_run]]) : 0;
        for (size_t run = 0; large_changes[i] && run < panel.run_count; run++)
            panel_run(panel, run)[i] = (float)(log(series[i][indexes[run]]) - base);
    }
}

static inline void compare_exchange(float *low, float *high, size_t count)
{
    FOR_EACH_LANE(i, count) {
        const float lesser = min_float(low[i], high[i]), greater = max_float(low[i], high[i]);
        low[i] = lesser;
        high[i] = greater;
    }
}

/* Batcher's merge exchange, a sorting network: it makes the same comparisons whatever the values are. */
VECTORISED static void sort_each_series(struct panel panel)
{
    const size_t count = panel.run_count;
    size_t half = 1; /* the largest power of two below `count` */
    while (2 * half < count)
        half *= 2;
    for (size_t block = half; block; block /= 2)
        for (size_t span = 2 * half; span > block; span /= 2) {
            const size_t distance = span > half ? block : span - block;
            for (size_t run = span > half ? 0 : block; run + distance < count; run += 2 * block)
                compare_exchange(panel_run(panel, run), panel_run(panel, run + distance),
                                 MIN(block, count - distance - run) * panel.series_count);
        }
}

static void select_middles_one_by_one(struct arena *scratch, struct panel panel, float *lower, float *upper)
{
    double *values = NEW(scratch, double, panel.run_count);
    for (size_t i = 0; i < panel.series_count; i++) {
        for (size_t run = 0; run < panel.run_count; run++)
            values[run] = panel_run(panel, run)[i];
        const struct middle middle = select_middle(values, panel.run_count);
        lower[i] = (float)middle.low;
        upper[i] = (float)middle.high;
    }
}

void panel_middles(struct arena *scratch, struct panel panel, float *lower, float *upper)
{
    const size_t run_bytes = panel.series_count * sizeof *panel.values;
    if (!panel.run_count || (panel.series_count < LANES && panel.run_count > MAX_QUICKLY_SORTED_RUNS)) {
        select_middles_one_by_one(scratch, panel, lower, upper);
        return;
    }
    if (panel.run_count > 1) {
        const float *unsorted = panel.values;
        panel = panel_new(scratch, panel.series_count, panel.run_count);
        memcpy(panel.values, unsorted, panel.run_count * run_bytes);
        sort_each_series(panel);
    }
    memcpy(lower, panel_run(panel, (panel.run_count - 1) / 2), run_bytes);
    memcpy(upper, panel_run(panel, panel.run_count / 2), run_bytes);
}

VECTORISED void panel_medians(struct arena *scratch, struct panel panel, float *medians)
{
    float upper[MAX_PANEL_SERIES];
    panel_middles(scratch, panel, medians, upper);
    FOR_EACH_LANE(i, panel.series_count)
        medians[i] = (medians[i] + upper[i]) / 2;
}
