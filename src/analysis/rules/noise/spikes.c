#include "src/analysis/rules/noise/spikes.h"

#include <math.h>

#include "src/stats/robust.h"
#include "src/stats/summary.h"

enum { NEIGHBOURS = 3 }; /* on each side of a spike; with fewer in all, a spike distorts its own scale */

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

/* How far the least of `width` values lies outside the medians of their neighbours before and after. A step
 * gives 0. At an end of the series, the one side counts for both. */
static inline double spike_at(const struct spiky_series *series, size_t first, size_t width)
{
    const size_t end = first + width;
    const double before = series->medians[first ? first : end + NEIGHBOURS];
    const double after = series->medians[end < series->count ? end + NEIGHBOURS : first];
    const double value = MIN(series->values[first], series->values[end - 1]);
    return value - clamp(value, MIN(before, after), MAX(before, after));
}

/* Lowers the largest of the values, none of which is negative, to `factor` times the second largest. Returns
 * their sum after that. */
static double cap_largest(double *values, size_t count, double factor)
{
    double largest = 0, second = 0, rest = 0;
    for (size_t i = 0; i < count; i++) {
        const double lesser = MIN(values[i], largest);
        second = MAX(second, lesser);
        rest += lesser;
        largest = MAX(largest, values[i]);
    }
    for (size_t i = 0; largest > factor * second && i < count; i++)
        values[i] = MIN(values[i], factor * second);
    return rest + MIN(largest, factor * second);
}

static void set_medians(struct spiky_series *series)
{
    const size_t count = series->count;
    for (size_t i = NEIGHBOURS; i <= count; i++)
        series->medians[i] = median_of_few(series->values + i - NEIGHBOURS, NEIGHBOURS);
    for (size_t few = 1; few < NEIGHBOURS; few++) {
        series->medians[few] = median_of_few(series->values, few);
        series->medians[count + NEIGHBOURS - few] = median_of_few(series->values + count - few, few);
    }
}

struct spiky_series spiky_series_new(struct arena *scratch, const double *values, size_t run_count,
                                     double min_scale)
{
    struct spiky_series series = {.runs = NEW(scratch, size_t, run_count),
                                  .values = NEW(scratch, double, run_count),
                                  .medians = NEW(scratch, double, run_count + NEIGHBOURS),
                                  .squares = NEW(scratch, double, run_count),
                                  .min_scale = min_scale};
    size_t count = 0;
    for (size_t run = 0; run < run_count; run++) {
        series.values[count] = values[run];
        series.runs[count] = run;
        count += isnan(values[run]) ? 0 : 1;
    }
    series.count = count;
    if (count <= NEIGHBOURS)
        return series;
    set_medians(&series);
    for (size_t i = 0; i < count; i++) {
        const double spike = spike_at(&series, i, 1);
        series.squares[i] = spike * spike;
    }
    series.sum_of_squares = cap_largest(series.squares, count, max_excess * max_excess);
    return series;
}

/* An earlier run is scored by the scale of the other runs, as current will be. */
double spike_scores_add(struct spike_scores *scores, const struct spiky_series *series)
{
    const size_t width = scores->width, count = series->count;
    if (count < width + NEIGHBOURS)
        return NAN;
    const double min_variance = series->min_scale * series->min_scale, weight = 1 / (double)(count - width);
    for (size_t i = 0; i + width <= count; i++) {
        const double spike = spike_at(series, i, width);
        const double own = series->squares[i] + (width > 1 ? series->squares[i + 1] : 0);
        const double variance = fabs(series->sum_of_squares - own) * weight + min_variance;
        struct run_spikes *run = &scores->runs[series->runs[i]];
        run->has_tests = true;
        if (spike * fabs(spike) > min_score * min_score * variance)
            *PUSH(scores->arena, &run->scores) = spike / sqrt(variance);
    }
    return sqrt(series->sum_of_squares / (double)count + min_variance);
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
