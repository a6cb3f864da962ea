#include "src/analysis/rules/noise/sample_test.h"

#include <math.h>

#include "src/stats/rank.h"
#include "src/stats/significance.h"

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

/* Uses the samples' logarithms where they exist, since one slow sample inflates those less. */
double sample_spread(const struct measurement *side)
{
    const double *values = side->samples.items, count = (double)side->samples.count;
    double sum = 0, squares = 0;
    for (size_t i = 1; i < side->samples.count; i++) {
        const double offset = log(values[i] / values[0]);
        sum += offset;
        squares += offset * offset;
    }
    if (count > 1 && isfinite(squares))
        return sqrt(fmax(squares - sum * sum / count, 0) / (count - 1));
    const struct moments moments = sample_moments(side);
    return moments.mean != 0 ? sqrt(moments.variance) / fabs(moments.mean) : NAN;
}

double variance_of_median(const struct measurement *side, double spread)
{
    enum { MIN_SAMPLES = 3 };
    const size_t size = measurement_sample_count(side);
    return size >= MIN_SAMPLES && spread > 0 ? M_PI_2 * spread * spread / (double)size : 0;
}

void measure_spreads(struct candidate *candidate)
{
    candidate->current_spread = sample_spread(candidate->current);
    candidate->reference_spread = sample_spread(candidate->reference);
}

double sampling_error(const struct candidate *candidate)
{
    return sqrt(variance_of_median(candidate->current, candidate->current_spread) +
                variance_of_median(candidate->reference, candidate->reference_spread));
}
