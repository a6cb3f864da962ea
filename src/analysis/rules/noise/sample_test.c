#include "src/analysis/rules/noise/sample_test.h"

#include <math.h>

#include "src/stats/rank.h"
#include "src/stats/robust.h"
#include "src/stats/significance.h"

/* A sample is a far outlier if its distance from the median exceeds both of these: */
static const double outlier_quartiles = 5;       /* times the upper quartile of all samples' distances */
static const double min_outlier_distance = 0.05; /* the logarithm of a ratio, so about 5% */

struct moments {
    double count, mean, variance;
};

/* An estimate with a standard error is tested like the mean of samples that would have that error. Without a
 * count, they are taken to be many, since few samples would have to lie close together. */
static struct moments estimate_moments(const struct measurement *side)
{
    enum { ASSUMED_COUNT = 100 };
    const double count = side->summary_size ? side->summary_size : ASSUMED_COUNT;
    const double centre = *side->samples.items, error = centre * (double)side->relative_error;
    return (struct moments){count, centre, error * error * count};
}

/* A summary that states a standard deviation but no count is taken to have MIN_TESTED_SAMPLES. */
static struct moments sample_moments(const struct measurement *side)
{
    const double *values = side->samples.items, count = (double)side->samples.count;
    if (side->statistic && side->relative_error > 0)
        return estimate_moments(side);
    if (side->statistic)
        return (struct moments){side->summary_size ? side->summary_size : MIN_TESTED_SAMPLES, *values,
                                side->stddev * side->stddev};
    return (struct moments){count, mean_of(values, side->samples.count),
                            count > 1 ? squared_deviations(values, side->samples.count) / (count - 1) : NAN};
}

/* Ties are not corrected for: a coarse timer must not make three samples a side significant. */
bool has_enough_samples(const struct candidate *candidate)
{
    const struct measurement *reference = candidate->reference, *current = candidate->current;
    if (reference->statistic || current->statistic) {
        const struct moments a = sample_moments(reference), b = sample_moments(current);
        return !isnan(a.variance + b.variance) && fmin(a.count, b.count) >= MIN_TESTED_SAMPLES;
    }
    const size_t m = reference->samples.count, n = current->samples.count;
    return rank_z_score((struct ranks){(double)m * (double)n, 0}, m, n) >= SIGNIFICANT_SCORE;
}

/* Tests `b` against `a`, taking both to be normal. `direction` is 1 if the values rose, and else -1. */
static struct sample_test z_test(struct moments a, struct moments b, double direction, bool are_enough)
{
    const double gap = direction * (b.mean - a.mean);
    if (!are_enough || gap == 0)
        return (struct sample_test){are_enough, .dominance = gap > 0};
    const double tail = normal_p(gap / sqrt(a.variance + b.variance)) / 2;
    return (struct sample_test){true, gap / sqrt(a.variance / a.count + b.variance / b.count),
                                gap > 0 ? 1 - tail : tail};
}

struct sample_test test_samples(const struct candidate *candidate)
{
    const struct measurement *reference = candidate->reference, *current = candidate->current;
    const double direction = candidate->judgement->current > candidate->judgement->reference ? 1 : -1;
    const bool are_enough = has_enough_samples(candidate);
    if (reference->statistic || current->statistic)
        return z_test(sample_moments(reference), sample_moments(current), direction, are_enough);
    const size_t m = reference->samples.count, n = current->samples.count;
    const double pairs = (double)m * (double)n;
    const double rises = rank_samples(reference->samples.items, m, current->samples.items, n).u;
    const double u = direction > 0 ? rises : pairs - rises;
    return (struct sample_test){are_enough, rank_z_score((struct ranks){u, 0}, m, n), u / pairs};
}

/* The standard deviation of the logarithms of the samples, with far outliers winsorised, though no nearer to
 * the median than `value` is. NAN if there is only one sample, or if the samples differ in sign or have a 0.
 */
static double winsorised_log_deviation(struct arena *scratch, const double *samples, size_t count,
                                       double value)
{
    if (count < 2)
        return NAN;
    double *offsets = NEW(scratch, double, count), *distances = NEW(scratch, double, count);
    for (size_t i = 0; i < count; i++)
        if (!isfinite(offsets[i] = log(samples[i] / samples[0])))
            return NAN;
    const double median = select_median(offsets, count);
    for (size_t i = 0; i < count; i++)
        distances[i] = fabs(offsets[i] - median);
    const double upper_quartile = select_nth(distances, count, count - 1 - (count + 1) / 4);
    const double cap = fmax(fmax(outlier_quartiles * upper_quartile, min_outlier_distance),
                            fabs(log(value / samples[0]) - median));
    for (size_t i = 0; i < count; i++)
        offsets[i] = clamp(offsets[i] - median, -cap, cap);
    return sqrt(squared_deviations(offsets, count) / (double)(count - 1));
}

double sample_spread(const struct measurement *side, double value)
{
    struct arena scratch = {0};
    const double spread = winsorised_log_deviation(&scratch, side->samples.items, side->samples.count, value);
    arena_release(&scratch);
    if (!isnan(spread))
        return spread;
    const struct moments moments = sample_moments(side);
    return moments.mean != 0 ? sqrt(moments.variance) / fabs(moments.mean) : NAN;
}

double size_of_nearest_sample(const struct candidate *candidate)
{
    const struct measurement *current = candidate->current;
    const bool has_risen = candidate->judgement->change > 0;
    const double nearest = aggregate_of(has_risen ? AGGREGATE_MIN : AGGREGATE_MAX, current->samples.items,
                                        current->samples.count);
    return current->statistic || nearest <= 0
               ? -INFINITY
               : (has_risen ? 1 : -1) * log(nearest / candidate->judgement->reference);
}

double variance_of_median(const struct measurement *side, double spread)
{
    enum { MIN_SAMPLES = 3 };
    const size_t size = measurement_sample_count(side);
    return size >= MIN_SAMPLES && spread > 0 ? M_PI_2 * spread * spread / (double)size : 0;
}

void measure_spreads(struct candidate *candidate)
{
    candidate->current_spread = sample_spread(candidate->current, candidate->judgement->current);
    candidate->reference_spread = sample_spread(candidate->reference, candidate->judgement->reference);
}

double sampling_error(const struct candidate *candidate)
{
    return sqrt(variance_of_median(candidate->current, candidate->current_spread) +
                variance_of_median(candidate->reference, candidate->reference_spread));
}
