#include "src/stats/rank.h"

#include <math.h>

#include "src/stats/significance.h"
#include "src/stats/summary.h"

enum { MAX_EXACT_PAIRS = 2500 }; /* with more pairs, the normal approximation is used */

static const double interval_tail = 0.025, interval_z = 1.959963984540054; /* of a 95% interval */

/* Moves `at` past the values that equal `value`, and returns their number. */
static double skip_equal(const double *sorted, size_t count, size_t *at, double value)
{
    const size_t start = *at;
    while (*at < count && sorted[*at] == value)
        ++*at;
    return (double)(*at - start);
}

struct ranks rank_samples(const double *a, size_t a_count, const double *b, size_t b_count)
{
    struct arena scratch = {0};
    a = sorted_copy(&scratch, a, a_count);
    b = sorted_copy(&scratch, b, b_count);
    struct ranks ranks = {0};
    for (size_t i = 0, j = 0; i < a_count || j < b_count;) {
        const double value = j == b_count || (i < a_count && a[i] < b[j]) ? a[i] : b[j];
        const double in_a = skip_equal(a, a_count, &i, value), in_b = skip_equal(b, b_count, &j, value);
        const double group = in_a + in_b;
        ranks.u += in_a * ((double)(b_count - j) + in_b / 2);
        ranks.ties += group * group * group - group;
    }
    arena_release(&scratch);
    return ranks;
}

/* The standard deviation of U if both sets have the same distribution. */
static double u_deviation(double ties, size_t a_count, size_t b_count)
{
    const double all = (double)(a_count + b_count);
    return sqrt((double)a_count * (double)b_count / 12 * fmax(all + 1 - ties / (all * (all - 1)), 0));
}

double rank_z_score(struct ranks ranks, size_t a_count, size_t b_count)
{
    const double excess = ranks.u - (double)a_count * (double)b_count / 2;
    return fabs(excess) <= 0.5 ? 0
                               : (excess - copysign(0.5, excess)) / u_deviation(ranks.ties, a_count, b_count);
}

/* The probability of each value of 2U, from 0 to twice the number of pairs, when `drawn` of the `sorted`
 * values form one set and the rest the other. A `sorted` of NULL stands for `count` distinct values. */
static const double *u_distribution(struct arena *arena, const double *sorted, size_t count, size_t drawn)
{
    /* ways[k][s]: the sets of k among the values so far whose doubled midranks, from 0, sum to s. */
    const size_t width = 2 * drawn * count;
    double *ways = NEW(arena, double, (drawn + 1) * width), total = 0;
    ways[0] = 1;
    for (size_t i = 0, first = 0, end = 0; i < count; i++) {
        if (i == end) {
            first = end++;
            if (sorted)
                skip_equal(sorted, count, &end, sorted[first]);
        }
        const size_t rank = first + end - 1;
        for (size_t k = MIN(drawn, i + 1); k > 0; k--)
            for (size_t sum = rank; sum < 2 * k * end; sum++)
                ways[k * width + sum] += ways[(k - 1) * width + sum - rank];
    }
    double *chances = ways + drawn * width + drawn * (drawn - 1);
    const size_t outcomes = 2 * drawn * (count - drawn) + 1;
    for (size_t i = 0; i < outcomes; i++)
        total += chances[i];
    for (size_t i = 0; i < outcomes; i++)
        chances[i] /= total;
    return chances;
}

/* Two sorted sets; `count` is the number of pairs with one value from each. */
struct pairs {
    const double *a, *b;
    size_t a_count, b_count, count;
};

/* The two-sided p of `u`, by counting all arrangements of the samples. */
static double exact_p(struct arena *arena, const struct pairs *pairs, double u)
{
    const size_t count = pairs->a_count + pairs->b_count;
    double *all = NEW(arena, double, count), p = 0;
    for (size_t i = 0; i < count; i++)
        all[i] = i < pairs->a_count ? pairs->a[i] : pairs->b[i - pairs->a_count];
    sort_values(all, count);
    const double *chances = u_distribution(arena, all, count, MIN(pairs->a_count, pairs->b_count));
    for (size_t i = 0; i <= 2 * pairs->count; i++)
        p += fabs((double)i - (double)pairs->count) >= fabs(2 * u - (double)pairs->count) ? chances[i] : 0;
    return fmin(p, 1);
}

/* The rank, from 1, of the difference at which the 95% interval starts; 0 if there is no interval. */
static size_t interval_rank(struct arena *arena, const struct pairs *pairs)
{
    const size_t m = pairs->a_count, n = pairs->b_count;
    if (pairs->count > MAX_EXACT_PAIRS)
        return (size_t)fmax((double)pairs->count / 2 + 0.5 - interval_z * u_deviation(0, m, n), 0);
    const double *chances = u_distribution(arena, NULL, m + n, MIN(m, n));
    size_t rank = 0;
    for (double tail = chances[0]; tail <= interval_tail;)
        tail += chances[2 * ++rank];
    return rank;
}

/* Counts the differences b - a that are at most `limit`, and finds the nearest difference on each side. */
static size_t split_differences(const struct pairs *pairs, double limit, double *below, double *above)
{
    size_t count = 0;
    *below = -INFINITY;
    *above = INFINITY;
    for (size_t i = 0, j = 0; i < pairs->a_count; i++) {
        while (j < pairs->b_count && pairs->b[j] - pairs->a[i] <= limit)
            j++;
        count += j;
        *below = j ? fmax(*below, pairs->b[j - 1] - pairs->a[i]) : *below;
        *above = j < pairs->b_count ? fmin(*above, pairs->b[j] - pairs->a[i]) : *above;
    }
    return count;
}

/* The difference b - a of this rank, from 1. Uses bisection, since there may be too many pairs to list. */
static double nth_difference(const struct pairs *pairs, size_t rank)
{
    double low = pairs->b[0] - pairs->a[pairs->a_count - 1],
           high = pairs->b[pairs->b_count - 1] - pairs->a[0];
    while (low < high && isfinite(high - low)) {
        const double middle = low + (high - low) / 2;
        double below, above;
        if (split_differences(pairs, middle < high ? middle : low, &below, &above) >= rank)
            high = below;
        else
            low = above;
    }
    return low == high ? low : NAN;
}

struct rank_test mann_whitney_test(const double *a, size_t a_count, const double *b, size_t b_count)
{
    struct arena scratch = {0};
    const struct pairs pairs = {sorted_copy(&scratch, a, a_count), sorted_copy(&scratch, b, b_count), a_count,
                                b_count, a_count * b_count};
    const struct ranks ranks = rank_samples(a, a_count, b, b_count);
    const size_t rank = interval_rank(&scratch, &pairs);
    const bool is_exact = pairs.count <= MAX_EXACT_PAIRS;
    const struct rank_test test = {
        .p = is_exact ? exact_p(&scratch, &pairs, ranks.u) : normal_p(rank_z_score(ranks, a_count, b_count)),
        .is_exact = is_exact,
        .shift = nth_difference(&pairs, (pairs.count + 1) / 2) / 2 +
                 nth_difference(&pairs, pairs.count / 2 + 1) / 2,
        .low = rank ? nth_difference(&pairs, rank) : NAN,
        .high = rank ? nth_difference(&pairs, pairs.count + 1 - rank) : NAN,
    };
    arena_release(&scratch);
    return test;
}
