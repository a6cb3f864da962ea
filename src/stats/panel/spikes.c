#include "src/stats/panel/spikes.h"

#include <math.h>
#include <stdbool.h>

#include "src/stats/robust.h"
#include "src/stats/summary.h"

enum { NEIGHBOURS = 3 }; /* on each side of a spike; with fewer in all, a spike distorts its own scale */

static const double min_score = 1; /* a lower score counts as this */

/* One broken run must not hide regressions for a month, so the largest of a series' spikes, or of the runs'
 * scores, counts as at most this many times the second largest. */
static const float max_excess = 3;

/* The margin over the earlier runs' scores is base_margin + short_history_margin / runs. */
static const double base_margin = 1.4, short_history_margin = 10;

/* The highest scores of a run, squared. */
struct run_spikes {
    double *squares; /* NULL for a run without tests */
    size_t count;
    float floor; /* no square up to this is kept, since it counts as min_score or is beyond `max_rank` */
};

struct spike_scores spike_scores_new(struct arena *arena, size_t run_count, size_t width, size_t max_rank)
{
    return (struct spike_scores){arena, run_count, width, max_rank, NEW(arena, struct run_spikes, run_count)};
}

/* How far the least of `width` values lies outside the medians of their neighbours before and after. A step
 * gives 0. At an end of the series, the one side counts for both. */
static inline void find_spikes(const struct spiky_panel *panel, size_t first, size_t width, float *spikes)
{
    const size_t end = first + width;
    const float *before = panel_run(panel->medians, first ? first : end + NEIGHBOURS);
    const float *after = panel_run(panel->medians, end < panel->values.run_count ? end + NEIGHBOURS : first);
    const float *firsts = panel_run(panel->values, first), *lasts = panel_run(panel->values, end - 1);
    FOR_EACH_LANE(i, panel->values.series_count) {
        const float value = min_float(firsts[i], lasts[i]);
        spikes[i] = value - median_of_three(before[i], after[i], value);
    }
}

/* Lowers the largest value of each series, which has no negative one, to `factor` times the second largest.
 * Writes the sums of the series after that. */
VECTORISED static void cap_largest(struct panel panel, float factor, float *sums)
{
    float largest[MAX_PANEL_SERIES] = {0}, second[MAX_PANEL_SERIES] = {0};
    for (size_t run = 0; run < panel.run_count; run++) {
        const float *values = panel_run(panel, run);
        FOR_EACH_LANE(i, panel.series_count) {
            const float lesser = min_float(values[i], largest[i]), greater = max_float(values[i], largest[i]);
            second[i] = max_float(lesser, second[i]);
            largest[i] = greater;
        }
    }
    FOR_EACH_LANE(i, panel.series_count)
        sums[i] = 0;
    for (size_t run = 0; run < panel.run_count; run++) {
        float *values = panel_run(panel, run);
        FOR_EACH_LANE(i, panel.series_count) {
            const float capped = min_float(factor * second[i], values[i]);
            sums[i] += capped;
            values[i] = capped;
        }
    }
}

VECTORISED static void set_medians(struct arena *scratch, const struct spiky_panel *panel)
{
    const size_t count = panel->values.run_count, stride = panel->values.series_count;
    const float *values = panel->values.values;
    float *medians = panel_run(panel->medians, NEIGHBOURS);
    FOR_EACH_LANE(i, (count - NEIGHBOURS + 1) * stride)
        medians[i] = median_of_three(values[i], values[i + stride], values[i + 2 * stride]);
    for (size_t few = 1; few < NEIGHBOURS; few++) {
        panel_medians(scratch, panel_part(panel->values, (struct index_range){0, few}),
                      panel_run(panel->medians, few));
        panel_medians(scratch, panel_part(panel->values, (struct index_range){count - few, count}),
                      panel_run(panel->medians, count + NEIGHBOURS - few));
    }
}

VECTORISED static void set_squares(struct spiky_panel *panel)
{
    for (size_t run = 0; run < panel->values.run_count; run++) {
        float *squares = panel_run(panel->squares, run);
        find_spikes(panel, run, 1, squares);
        FOR_EACH_LANE(i, panel->values.series_count)
            squares[i] *= squares[i];
    }
    cap_largest(panel->squares, max_excess * max_excess, panel->sums_of_squares);
}

struct spiky_panel spiky_panel_new(struct arena *scratch, struct panel values, const uint16_t *runs,
                                   const float *min_scales)
{
    struct spiky_panel panel = {
        values, runs, panel_new(scratch, values.series_count, values.run_count + NEIGHBOURS),
        panel_new(scratch, values.series_count, values.run_count), .min_scales = min_scales};
    if (values.run_count > NEIGHBOURS) {
        set_medians(scratch, &panel);
        set_squares(&panel);
    }
    return panel;
}

/* Adds a panel's squared scores to a run. Once that has twice `max_rank`, drops those from that rank on. */
static void keep_highest(const struct spike_scores *scores, struct run_spikes *run, const float *squares,
                         size_t count)
{
    size_t kept = run->count;
    for (size_t i = 0; i < count; i++) {
        run->squares[kept] = squares[i];
        kept += squares[i] > run->floor;
    }
    run->count = kept;
    if (kept < 2 * scores->max_rank)
        return;
    run->floor = (float)select_nth(run->squares, kept, kept - scores->max_rank);
    run->count = 0;
    for (size_t i = 0; i < kept; i++) {
        run->squares[run->count] = run->squares[i];
        run->count += run->squares[i] > run->floor;
    }
}

/* An earlier run is scored by the scale of the other runs, as current will be. */
VECTORISED static void score_run(const struct spike_scores *scores, const struct spiky_panel *panel,
                                 size_t first, struct run_spikes *run)
{
    const size_t width = scores->width, count = panel->values.series_count;
    const float weight = 1 / (float)(panel->values.run_count - width), second = width > 1 ? 1 : 0;
    const float *firsts = panel_run(panel->squares, first),
                *lasts = panel_run(panel->squares, first + width - 1);
    const float *sums = panel->sums_of_squares, *min_scales = panel->min_scales, floor = run->floor;
    float spikes[MAX_PANEL_SERIES];
    int32_t high_count = 0;
    find_spikes(panel, first, width, spikes);
    SIMD_LOOP(reduction(+ : high_count))
    for (size_t i = 0; i < count; i++) {
        const float others = fabsf(sums[i] - firsts[i] - second * lasts[i]);
        spikes[i] *= fabsf(spikes[i]) / (others * weight + min_scales[i] * min_scales[i]);
        high_count += spikes[i] > floor;
    }
    if (high_count)
        keep_highest(scores, run, spikes, count);
}

void spike_scores_add(struct spike_scores *scores, const struct spiky_panel *panel, float *scales)
{
    const size_t count = panel->values.run_count;
    const bool has_enough_runs = count >= scores->width + NEIGHBOURS;
    for (size_t i = 0; has_enough_runs && i + scores->width <= count; i++) {
        struct run_spikes *run = &scores->runs[panel->runs[i]];
        if (!run->squares)
            *run = (struct run_spikes){NEW(scores->arena, double, 2 * scores->max_rank + MAX_PANEL_SERIES),
                                       .floor = (float)(min_score * min_score)};
        score_run(scores, panel, i, run);
    }
    for (size_t i = 0; i < panel->values.series_count; i++)
        scales[i] = has_enough_runs ? sqrtf(panel->sums_of_squares[i] / (float)count +
                                            panel->min_scales[i] * panel->min_scales[i])
                                    : NAN;
}

/* Fills `out` with the score at `rank` of each run that has tests, and returns how many those are. */
static size_t scores_at_rank(const struct spike_scores *scores, size_t rank, double *out)
{
    struct panel at_rank = panel_new(scores->arena, 1, scores->run_count);
    at_rank.run_count = 0;
    for (const struct run_spikes *run = scores->runs; run < scores->runs + scores->run_count; run++)
        if (run->squares)
            at_rank.values[at_rank.run_count++] =
                sqrtf(rank <= run->count ? (float)select_nth(run->squares, run->count, run->count - rank)
                                         : run->floor);
    float sum;
    cap_largest(at_rank, max_excess, &sum);
    for (size_t i = 0; i < at_rank.run_count; i++)
        out[i] = at_rank.values[i];
    return at_rank.run_count;
}

double usual_spike_score(const struct spike_scores *scores, size_t rank)
{
    double *values = NEW(scores->arena, double, scores->run_count);
    return mean_of(values, scores_at_rank(scores, rank, values));
}

/* The highest of several tables' scores grows with the logarithm of their number (Gumbel). */
double rare_spike_score(const struct spike_scores *scores, size_t rank, double table_count)
{
    double *values = NEW(scores->arena, double, scores->run_count);
    const size_t count = scores_at_rank(scores, rank, values);
    const double deviation = sqrt(squared_deviations(values, count) / ((double)count - 1));
    return (mean_of(values, count) + deviation * (1 + log(table_count))) *
           (base_margin + short_history_margin / (double)count);
}
