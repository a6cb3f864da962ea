#include "src/analysis/rules/noise/spikes.h"

#include <math.h>

#include "src/stats/robust.h"
#include "src/stats/summary.h"

enum { NEIGHBOURS = 3 }; /* on each side of a spike */

static const double min_score = 1; /* a lower score counts as this */

/* One broken run must not hide regressions for a month, so the largest of a series' spikes, or of the runs'
 * scores, counts as at most this many times the second largest. */
static const double max_excess = 3;

/* The margin over the earlier runs' scores is base_margin + short_history_margin / runs. */
static const double base_margin = 1.4, short_history_margin = 10;

struct run_spikes {
    VEC(double) scores; /* those above min_score */
    bool has_tests;
};

struct spike_scores spike_scores_new(struct arena *arena, size_t run_count, size_t width)
{
    return (struct spike_scores){arena, run_count, width, NEW(arena, struct run_spikes, run_count)};
}

/* For each `width` successive values, writes how far the least of them lies outside the medians of their
 * neighbours before and after. A step gives 0. At an end of the series, the one side counts for both. */
static void measure_spikes(struct arena *scratch, const double *values, size_t count, size_t width,
                           double *spikes)
{
    /* The neighbours that end before index i have the median [i], and those that start at i, [i +
     * NEIGHBOURS]. */
    double *medians = NEW(scratch, double, count + NEIGHBOURS + 1);
    for (size_t i = NEIGHBOURS; i <= count; i++)
        medians[i] = median_of_few(values + i - NEIGHBOURS, NEIGHBOURS);
    for (size_t few = 1; few < NEIGHBOURS; few++) {
        medians[few] = median_of_few(values, few);
        medians[count + NEIGHBOURS - few] = median_of_few(values + count - few, few);
    }
    medians[0] = medians[width + NEIGHBOURS];
    medians[count + NEIGHBOURS] = medians[count - width];
    for (size_t i = 0; i + width <= count; i++) {
        const double before = medians[i], after = medians[i + width + NEIGHBOURS];
        const double value = MIN(values[i], values[i + width - 1]);
        spikes[i] = value - clamp(value, MIN(before, after), MAX(before, after));
    }
}

/* Lowers the largest of the values, none of which is negative, to `factor` times the second largest. */
static void cap_largest(double *values, size_t count, double factor)
{
    double largest = 0, second = 0;
    for (size_t i = 0; i < count; i++) {
        second = MAX(second, MIN(values[i], largest));
        largest = MAX(largest, values[i]);
    }
    for (size_t i = 0; largest > factor * second && i < count; i++)
        values[i] = MIN(values[i], factor * second);
}

double spike_scores_add(struct spike_scores *scores, struct arena *scratch, const double *values,
                        double min_scale)
{
    const size_t width = scores->width;
    double *present = NEW(scratch, double, 3 * scores->run_count);
    double *spikes = present + scores->run_count, *squares = spikes + scores->run_count, sum = 0;
    size_t *runs = NEW(scratch, size_t, scores->run_count), count = 0;
    for (size_t run = 0; run < scores->run_count; run++) {
        present[count] = values[run];
        runs[count] = run;
        count += isnan(values[run]) ? 0 : 1;
    }
    if (count < width + MIN_SPIKE_RUNS)
        return NAN;
    measure_spikes(scratch, present, count, 1, spikes);
    for (size_t i = 0; i < count; i++)
        squares[i] = spikes[i] * spikes[i];
    cap_largest(squares, count, max_excess * max_excess);
    for (size_t i = 0; i < count; i++)
        sum += squares[i];

    if (width > 1)
        measure_spikes(scratch, present, count, width, spikes);

    /* An earlier run is scored by the scale of the other runs, as current will be. */
    for (size_t i = 0; i + width <= count; i++) {
        const double spike = spikes[i];
        const double others = sum - squares[i] - (width == 1 ? 0 : squares[i + 1]);
        const double variance = MAX(others, 0) / (double)(count - width) + min_scale * min_scale;
        struct run_spikes *run = &scores->runs[runs[i]];
        run->has_tests = true;
        if (spike * fabs(spike) > min_score * min_score * variance)
            *PUSH(scores->arena, &run->scores) = spike / sqrt(variance);
    }
    return sqrt(sum / (double)count + min_scale * min_scale);
}

/* Fills `out` with the score at `rank` of each run that has tests, and returns how many those are. */
static size_t scores_at_rank(const struct spike_scores *scores, size_t rank, double *out)
{
    size_t count = 0;
    for (const struct run_spikes *run = scores->runs; run < scores->runs + scores->run_count; run++)
        if (run->has_tests)
            out[count++] = rank <= run->scores.count
                               ? select_nth(run->scores.items, run->scores.count, run->scores.count - rank)
                               : min_score;
    cap_largest(out, count, max_excess);
    return count;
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
