#include "src/analysis/rules/noise/series_noise.h"

#include <math.h>

#include "src/stats/robust.h"

enum { ANCHOR_RUNS = 3, MAX_AVERAGED_RUNS = 20 };

/* In standard deviations: the most that a difference counts, and how far a run may lie from its level. */
static const double outlier_cap = 6, level_width = 4;

/* Appends the differences of the segment's successive values, scaled to the deviation of one value. */
static void add_differences(struct segment *differences, struct segment segment)
{
    for (size_t i = 1; i < segment.count; i++)
        differences->values[differences->count++] =
            fabs(segment.values[i] - segment.values[i - 1]) * M_SQRT1_2;
}

/* The root mean square of the differences, with steps and outliers capped. Of two middle differences the
 * lesser sets the cap, since the other may be a step.  */
static double noise_of_differences(struct segment differences, double min_noise)
{
    const size_t count = differences.count;
    const double scale = DEVIATIONS_PER_MAD * select_nth(differences.values, count, (count - 1) / 2);
    const double cap = outlier_cap * MAX(scale, min_noise);
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += MIN(differences.values[i], cap) * MIN(differences.values[i], cap);
    return fmax(sqrt(squares / (double)count), min_noise);
}

struct level_estimate {
    double value;
    size_t runs;
};

/* The mean of those of the last runs that lie near `centre`; `centre` itself if none does. */
static struct level_estimate mean_near(struct segment runs, double centre, double noise)
{
    double sum = 0;
    size_t count = 0;
    for (size_t i = runs.count - MIN(runs.count, MAX_AVERAGED_RUNS); i < runs.count; i++) {
        const bool is_near = fabs(runs.values[i] - centre) <= level_width * noise;
        sum += (runs.values[i] - centre) * is_near;
        count += is_near;
    }
    count = MAX(count, 1);
    return (struct level_estimate){centre + sum / (double)count, count};
}

static struct level_estimate level_at_end(struct segment runs, double noise)
{
    const size_t anchors = MIN(runs.count, ANCHOR_RUNS);
    return mean_near(runs, median_of_few(runs.values + runs.count - anchors, anchors), noise);
}

static size_t count_values(const double *values, size_t end)
{
    size_t count = 0;
    for (size_t i = 0; i < end; i++)
        count += isnan(values[i]) ? 0 : 1;
    return count;
}

struct series_noise estimate_series_noise(struct arena *scratch, const struct run_window *window,
                                          const double *values, double min_noise)
{
    const struct segment history = copy_without_gaps(scratch, values, window->history);
    const struct segment reference = copy_without_gaps(scratch, values, window->reference);
    const struct segment current = copy_without_gaps(scratch, values, window->current);
    const bool is_in_history = window->reference.end <= window->history.end;
    struct segment differences = {NEW(scratch, double, window->count), 0};
    add_differences(&differences, history);
    add_differences(&differences, current);
    if (!is_in_history)
        add_differences(&differences, reference);
    if (!differences.count || !reference.count || !current.count)
        return (struct series_noise){values, .noise = NAN};

    const double noise = noise_of_differences(differences, min_noise);
    const struct level_estimate latest = level_at_end(history, noise);
    struct level_estimate level = latest;
    if (!is_in_history)
        level = level_at_end(reference, noise);
    else if (window->reference.end < window->history.end)
        level = level_at_end((struct segment){history.values, count_values(values, window->reference.end)},
                             noise);
    return (struct series_noise){values,
                                 noise,
                                 differences.count,
                                 median_of(current.values, current.count),
                                 median_of(reference.values, reference.count),
                                 level.value,
                                 latest.value,
                                 current.count,
                                 reference.count,
                                 level.runs,
                                 history.count};
}
