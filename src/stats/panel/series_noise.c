#include "src/stats/panel/series_noise.h"

#include <math.h>
#include <stdbool.h>

#include "src/stats/robust.h"

enum { ANCHOR_RUNS = 3, MAX_AVERAGED_RUNS = 20 };

/* In standard deviations: the most that a difference counts, and how far a run may lie from its level. */
static const float outlier_cap = 6, level_width = 4;

static size_t length_of(struct index_range range)
{
    return range.end - range.first;
}

static size_t difference_count(struct index_range range)
{
    return MAX(length_of(range), 1) - 1;
}

static bool is_reference_in_history(struct run_ranges ranges)
{
    return ranges.reference.end <= ranges.history.end;
}

size_t noise_degrees(struct run_ranges ranges)
{
    if (!length_of(ranges.reference) || !length_of(ranges.current))
        return 0;
    return difference_count(ranges.history) + difference_count(ranges.current) +
           (is_reference_in_history(ranges) ? 0 : difference_count(ranges.reference));
}

/* Appends the differences of successive runs, scaled to the deviation of one value. */
VECTORISED static void add_differences(struct panel *differences, struct panel panel, struct index_range runs)
{
    const float *before = panel_run(panel, runs.first);
    float *out = panel_run(*differences, differences->run_count);
    FOR_EACH_LANE(i, difference_count(runs) * panel.series_count)
        out[i] = fabsf(before[i + panel.series_count] - before[i]) * (float)M_SQRT1_2;
    differences->run_count += difference_count(runs);
}

/* The root mean square of the differences, with steps and outliers capped. Of two middle differences the
 * lesser sets the cap, since the other may be a step. */
VECTORISED static void noise_of_differences(struct arena *scratch, struct panel differences,
                                            const double *min_noises, float *noises)
{
    float caps[MAX_PANEL_SERIES], squares[MAX_PANEL_SERIES] = {0};
    float lower[MAX_PANEL_SERIES], upper[MAX_PANEL_SERIES];
    panel_middles(scratch, differences, lower, upper);
    FOR_EACH_LANE(i, differences.series_count) {
        const float scale = (float)DEVIATIONS_PER_MAD * lower[i], least = (float)min_noises[i];
        caps[i] = outlier_cap * MAX(scale, least);
    }
    for (size_t run = 0; run < differences.run_count; run++) {
        const float *sizes = panel_run(differences, run);
        FOR_EACH_LANE(i, differences.series_count) {
            const float size = min_float(sizes[i], caps[i]);
            squares[i] += size * size;
        }
    }
    for (size_t i = 0; i < differences.series_count; i++)
        noises[i] = max_float(sqrtf(squares[i] / (float)differences.run_count), (float)min_noises[i]);
}

struct levels {
    float values[MAX_PANEL_SERIES];
    uint32_t runs[MAX_PANEL_SERIES]; /* how many runs each value is the mean of; at least 1 */
};

static struct panel last_runs(struct panel panel, size_t count)
{
    return panel_part(panel,
                      (struct index_range){panel.run_count - MIN(count, panel.run_count), panel.run_count});
}

/* The mean of those of the last runs that lie near the median of the very last; that median if none does. */
VECTORISED static void find_levels_at_end(struct arena *scratch, struct panel panel, const float *noises,
                                          struct levels *levels)
{
    const struct panel recent = last_runs(panel, MAX_AVERAGED_RUNS);
    float centres[MAX_PANEL_SERIES], sums[MAX_PANEL_SERIES] = {0};
    int32_t counts[MAX_PANEL_SERIES] = {0};
    panel_medians(scratch, last_runs(panel, ANCHOR_RUNS), centres);
    for (size_t run = 0; run < recent.run_count; run++) {
        const float *values = panel_run(recent, run);
        FOR_EACH_LANE(i, panel.series_count) {
            const float offset = values[i] - centres[i];
            const int32_t is_near = fabsf(offset) <= level_width * noises[i];
            sums[i] += offset * (float)is_near;
            counts[i] += is_near;
        }
    }
    FOR_EACH_LANE(i, panel.series_count) {
        const int32_t count = MAX(counts[i], 1);
        levels->values[i] = centres[i] + sums[i] / (float)count;
        levels->runs[i] = (uint32_t)count;
    }
}

void estimate_series_noise(struct arena *scratch, struct panel panel, struct run_ranges ranges,
                           const double *min_noises, struct series_noise *estimates)
{
    const bool is_in_history = is_reference_in_history(ranges);
    struct panel differences = panel_new(scratch, panel.series_count, noise_degrees(ranges));
    differences.run_count = 0;
    add_differences(&differences, panel, ranges.history);
    add_differences(&differences, panel, ranges.current);
    if (!is_in_history)
        add_differences(&differences, panel, ranges.reference);
    float noises[MAX_PANEL_SERIES] = {0}, current[MAX_PANEL_SERIES], reference[MAX_PANEL_SERIES];
    noise_of_differences(scratch, differences, min_noises, noises);
    panel_medians(scratch, panel_part(panel, ranges.current), current);
    panel_medians(scratch, panel_part(panel, ranges.reference), reference);

    const struct index_range to_reference = {is_in_history ? 0 : ranges.reference.first,
                                             ranges.reference.end};
    struct levels level, latest;
    find_levels_at_end(scratch, panel_part(panel, to_reference), noises, &level);
    find_levels_at_end(scratch, panel_part(panel, ranges.history), noises, &latest);
    for (size_t i = 0; i < panel.series_count; i++)
        estimates[i] =
            (struct series_noise){.noise = noises[i] > (float)min_noises[i] ? noises[i] : min_noises[i],
                                  .current = current[i],
                                  .reference = reference[i],
                                  .level = level.values[i],
                                  .latest_level = latest.values[i],
                                  .degrees = differences.run_count,
                                  .current_runs = length_of(ranges.current),
                                  .reference_runs = length_of(ranges.reference),
                                  .level_runs = level.runs[i],
                                  .history_runs = length_of(ranges.history)};
}
