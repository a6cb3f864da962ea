/* Descriptive statistics and rank counts. */
#include <math.h>

#include "src/stats/rank.h"
#include "src/stats/summary.h"
#include "tests/support/scratch.h"

/* Expected values are from Python's statistics module, with inclusive quantiles. */
Test(stats, a_summary_has_the_textbook_figures)
{
    const double values[] = {9, 2, 4, 4, 5, 4, 7, 5};
    const struct summary summary = summarize(values, COUNT_OF(values));
    cr_expect(summary.min == 2 && summary.q1 == 4 && summary.median == 4.5 && summary.q3 == 5.5 &&
              summary.max == 9);
    expect_near(summary.mean, 5);
    expect_near(summary.stddev, 2.138089935299395);
    expect_near(summary.mad, 0.5);
    expect_near(summary.cv, 0.427617987059879);
    cr_expect(is_outlier(&summary, 9) && !is_outlier(&summary, 7) && !is_outlier(&summary, 2));
}

Test(stats, one_sample_has_unknown_spread_and_zeros_have_no_relative_one)
{
    cr_expect(isnan(summarize((const double[]){3}, 1).stddev));
    const struct summary zeros = summarize((const double[]){0, 0, 0}, 3);
    cr_expect(zeros.stddev == 0 && isnan(zeros.cv));
}

Test(stats, a_large_offset_does_not_swallow_the_spread)
{
    expect_near(summarize((const double[]){1e12 + 1, 1e12 + 2, 1e12 + 3}, 3).stddev, 1);
}

Test(stats, ranks_agree_with_counting_the_pairs)
{
    uint64_t seed = 3;
    for (int round = 0; round < 200; round++) {
        double values[24], pairs = 0;
        const size_t split = 1 + random_below(&seed, COUNT_OF(values) - 1);
        for (size_t i = 0; i < COUNT_OF(values); i++)
            values[i] = random_below(&seed, 10);
        for (size_t i = 0; i < split; i++)
            for (size_t j = split; j < COUNT_OF(values); j++)
                pairs += values[i] < values[j] ? 1 : values[i] == values[j] ? 0.5 : 0;
        cr_assert_eq(rank_samples(values, split, values + split, COUNT_OF(values) - split).u, pairs);
    }
}
