#include "src/analysis/rules/noise/sample_test.h"

#include <math.h>

#include "src/stats/rank.h"
#include "src/stats/significance.h"
#include "src/stats/summary.h"

static const double least_known_score = 1.96;

struct moments {
    double count, mean, variance;
};

/* A summary that states a deviation and no count is given the fewest that could tell anything. */
static struct moments moments_of(const struct measurement *side)
{
    const double *values = side->samples.items, count = (double)side->samples.count;
    if (side->statistic)
        return (struct moments){side->summarized ? side->summarized : MIN_CONTRASTED, *values,
                                side->stddev * side->stddev};
    return (struct moments){count, mean_of(values, side->samples.count),
                            count > 1 ? squared_deviations(values, side->samples.count) / (count - 1) : NAN};
}

/* As if both sides were normal. */
static struct contrast contrast_by_moments(struct moments a, struct moments b, double way)
{
    const double gap = way * (b.mean - a.mean), spread = sqrt(a.variance + b.variance);
    if (isnan(spread) || fmin(a.count, b.count) < MIN_CONTRASTED || gap == 0)
        return (struct contrast){.dominance = gap > 0};
    const double tail = normal_p(gap / spread) / 2;
    return (struct contrast){true, gap / sqrt(a.variance / a.count + b.variance / b.count),
                             gap > 0 ? 1 - tail : tail};
}

/* Ties are not corrected for: a coarse timer must not make three samples a side significant. */
struct contrast contrast_of(const struct measurement *reference, const struct measurement *current,
                            double way)
{
    if (reference->statistic || current->statistic)
        return contrast_by_moments(moments_of(reference), moments_of(current), way);
    const size_t m = reference->samples.count, n = current->samples.count;
    const double pairs = (double)m * (double)n;
    const double rises = rank_samples(reference->samples.items, m, current->samples.items, n).u;
    const double u = way > 0 ? rises : pairs - rises;
    return (struct contrast){rank_score((struct ranks){pairs, 0}, m, n) >= least_known_score,
                             rank_score((struct ranks){u, 0}, m, n), u / pairs};
}

/* Of the logarithms where there are any, which one slow sample inflates less. */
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
    const struct moments moments = moments_of(side);
    return moments.mean != 0 ? sqrt(moments.variance) / fabs(moments.mean) : NAN;
}
