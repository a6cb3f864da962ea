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

/* How far the least of `width` values lies outside the levels before and after them. A step gives 0. */
static inline double spike_at(const double *values, size_t count, size_t first, size_t width)
{
    const size_t end = first + width, ahead = MIN(count - end, NEIGHBOURS), behind = MIN(first, NEIGHBOURS);
    const double before =
        behind ? median_of_few(values + first - behind, behind) : median_of_few(values + end, ahead);
    const double after = ahead ? median_of_few(values + end, ahead) : before;
    const double value = MIN(values[first], values[end - 1]);
    return value - clamp(value, MIN(before, after), MAX(before, after));
}

/* Lowers the largest of the values, none of which is negative, to `factor` times the second largest. */
static void cap_largest(double *values, size_t count, double factor)
{
    double largest = 0, second = 0;
    for (size_t i = 0; i < count; i++) {
        second = MAX(second, MIN(values[i], largest));
        largest = MAX(largest, values[i]);
    }
    for (size_t i = 0; i < count; i++)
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
    for (size_t i = 0; i < count; i++) {
        spikes[i] = spike_at(present, count, i, 1);
        squares[i] = spikes[i] * spikes[i];
    }
    cap_largest(squares, count, max_excess * max_excess);
    for (size_t i = 0; i < count; i++)
        sum += squares[i];

    /* An earlier run is scored by the scale of the other runs, as current will be. */
    for (size_t i = 0; i + width <= count; i++) {
        const double spike = width == 1 ? spikes[i] : spike_at(present, count, i, width);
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
