/* Statistical tests and fits. Expected values are from SciPy, and for exact rank tests from listing every
 * arrangement in Python. */
#include <math.h>

#include "src/stats/levels.h"
#include "src/stats/rank.h"
#include "src/stats/robust.h"
#include "src/stats/significance.h"
#include "src/stats/summary.h"
#include "tests/support/noise.h"

SUITE(inference);

Test(inference, students_t)
{
    static const double cases[][3] = {{1, 1, 0.5},
                                      {2.5, 2, 0.12961172022151082},
                                      {3, 3, 0.0576688856224373},
                                      {0.5, 4, 0.6433299631818633},
                                      {4.2, 9, 0.002306692506540238},
                                      {2, 20, 0.05926553544657044},
                                      {6, 29, 1.5927908426174689e-06}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_float_eq(student_p(-cases[i][0], (size_t)cases[i][1]), cases[i][2], 1e-14);
}

Test(inference, benjamini_hochberg_takes_the_last_p_under_its_line)
{
    double p[] = {.001, .2, .039, .008, .041, .9, .06, .074};
    cr_expect_eq(benjamini_hochberg_limit(p, COUNT_OF(p), 8, 0.1), .074);
    cr_expect_eq(benjamini_hochberg_limit(p, COUNT_OF(p), 8, 0.05), .008);
    cr_expect_lt(benjamini_hochberg_limit(p, COUNT_OF(p), 8, 0.001), 0);
    cr_expect_eq(benjamini_hochberg_limit(p, COUNT_OF(p), 20, 0.1), .008);
}

#define VALUES(...) (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__}))

static void expect_ranks(struct rank_test test, double p, double shift, double low, double high)
{
    expect_near(test.p, p);
    cr_expect_float_eq(test.shift, shift, 1e-12);
    cr_expect(isnan(low) ? isnan(test.low) && isnan(test.high)
                         : fabs(test.low - low) + fabs(test.high - high) < 1e-12,
              "%g to %g", test.low, test.high);
}

Test(inference, mann_whitney_is_exact_with_ties_too)
{
    expect_ranks(mann_whitney_test(VALUES(1, 2, 3), VALUES(4, 5, 6)), 0.1, 3, NAN, NAN);
    expect_ranks(mann_whitney_test(VALUES(10, 10.1, 10.2, 20, 20.1), VALUES(10, 10.1, 20, 20.1, 20.2)),
                 0.7222222222222222, 0.1, -10, 10.1);
    expect_ranks(
        mann_whitney_test(VALUES(1.5, 2, 2, 3, 7, 8.5, 9, 4), VALUES(2, 6, 7, 7, 10, 12, 13.5, 15, 11)),
        0.034882764294529, 5, 0, 9);
    expect_ranks(mann_whitney_test(VALUES(3, 3, 3, 3), VALUES(3, 3, 3, 3)), 1, 0, 0, 0);
}

Test(inference, many_samples_get_the_normal_approximation)
{
    double a[60], b[60];
    for (int i = 0; i < 60; i++) {
        a[i] = i * 7 % 61;
        b[i] = i * 11 % 67 + 6;
    }
    cr_expect(!mann_whitney_test(a, 60, b, 60).is_exact && mann_whitney_test(a, 50, b, 50).is_exact);
    expect_ranks(mann_whitney_test(a, 60, b, 60), 0.010420513815320423, 9, 2, 17);
}

Test(inference, selection_agrees_with_sorting)
{
    uint64_t seed = 1;
    for (int round = 0; round < 500; round++) {
        double values[100];
        const size_t count = 1 + random_below(&seed, 100), nth = random_below(&seed, (uint32_t)count);
        for (size_t i = 0; i < count; i++)
            values[i] = random_below(&seed, round % 2 ? 4 : 1000);
        const double *sorted = sorted_copy(&scratch, values, count);
        cr_assert_eq(median_of(values, count), (sorted[count / 2] + sorted[(count - 1) / 2]) / 2);
        cr_assert_eq(select_nth(values, count, nth), sorted[nth]);
    }
}

Test(inference, levels_follow_steps_and_pass_over_outliers)
{
    for (uint64_t round = 1; round <= 20; round++) {
        double values[120];
        uint64_t seed = round;
        for (size_t i = 0; i < COUNT_OF(values); i++)
            values[i] =
                0.01 * random_normal(&seed) + (i >= 40 && i < 90 ? 0.1 : 0) + (i == 20 || i == 119 ? 0.5 : 0);
        const struct level_fit fit =
            fit_levels(&scratch, values, COUNT_OF(values), minimums_for_threshold(0.02), NULL);
        cr_assert_eq(fit.count, 3);
        cr_expect(fit.levels[1].first == 40 && fit.levels[2].first == 90);
        cr_expect_float_eq(fit.levels[1].value, 0.1, 0.01);
    }
}
