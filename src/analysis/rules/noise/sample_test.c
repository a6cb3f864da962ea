#include "src/analysis/rules/noise/sample_test.h"

#include <math.h>

#include "src/stats/rank.h"
#include "src/stats/significance.h"

struct moments {
    double count, mean, variance;
};

/* A summary that states a standard deviation but no count is taken to have MIN_TESTED_SAMPLES. */
static struct moments sample_moments(const struct measurement *side)
{
    const double *values = side->samples.items, count = (double)side->samples.count;
    if (side->statistic)
        return (struct moments){side->summary_size ? side->summary_size : MIN_TESTED_SAMPLES, *values,
                                side->stddev * side->stddev};
    return (struct moments){count, mean_of(values, side->samples.count),
                            count > 1 ? squared_deviations(values, side->samples.count) / (count - 1) : NAN};
}

/* Tests `b` against `a`, taking both to be normal. `direction` is 1 if the values rose, and else -1. */
static struct sample_test z_test(struct moments a, struct moments b, double direction)
{
    const double gap = direction * (b.mean - a.mean), spread = sqrt(a.variance + b.variance);
    if (isnan(spread) || fmin(a.count, b.count) < MIN_TESTED_SAMPLES || gap == 0)
        return (struct sample_test){.dominance = gap > 0};
    const double tail = normal_p(gap / spread) / 2;
    return (struct sample_test){true, gap / sqrt(a.variance / a.count + b.variance / b.count),
                                gap > 0 ? 1 - tail : tail};
}

/* Ties are not corrected for: a coarse timer must not make three samples a side significant. */
struct sample_test test_samples(const struct candidate *candidate)
{
    const struct measurement *reference = candidate->reference, *current = candidate->current;
    const double direction = candidate->judgement->current > candidate->judgement->reference ? 1 : -1;
    if (reference->statistic || current->statistic)
        return z_test(sample_moments(reference), sample_moments(current), direction);
    const size_t m = reference->samples.count, n = current->samples.count;
    const double pairs = (double)m * (double)n;
    const double rises = rank_samples(reference->samples.items, m, current->samples.items, n).u;
    const double u = direction > 0 ? rises : pairs - rises;
    return (struct sample_test){rank_z_score((struct ranks){pairs, 0}, m, n) >= SIGNIFICANT_SCORE,
                                rank_z_score((struct ranks){u, 0}, m, n), u / pairs};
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

double variance_of_median(const struct measurement *side)
{
    enum { MIN_SAMPLES = 3 };
    const size_t size = measurement_sample_count(side);
    return size >= MIN_SAMPLES ? fmax(M_PI_2 * pow(sample_spread(side), 2) / (double)size, 0) : 0;
}
