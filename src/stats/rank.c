#include "src/stats/rank.h"

#include "src/stats/summary.h"

/* Moves `at` past the values that equal `value` and says how many there were. */
static double take_equal(const double *sorted, size_t count, size_t *at, double value)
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
        const double in_a = take_equal(a, a_count, &i, value), in_b = take_equal(b, b_count, &j, value);
        const double group = in_a + in_b;
        ranks.u += in_a * ((double)(b_count - j) + in_b / 2);
        ranks.ties += group * group * group - group;
    }
    arena_release(&scratch);
    return ranks;
}
