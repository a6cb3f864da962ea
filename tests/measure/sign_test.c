/* The verdict on given pairs. */
#include "src/analysis/rules/paired.h"
#include "tests/support/noise.h"

SUITE(sign_test);

static const struct metric time_taken = {.better = BETTER_LOWER, .exactness = MEASURED};
static const struct metric speed = {.better = BETTER_HIGHER, .exactness = MEASURED};
static const struct metric size = {.better = BETTER_LOWER, .exactness = EXACT};
static const struct metric counter = {.exactness = MEASURED};

static size_t ranks_after(size_t count, double alpha)
{
    struct sign_test test = sign_test_begin(alpha);
    while (test.count < count)
        sign_test_advance(&test);
    return test.ranks;
}

Test(sign_test, the_interval_ends_at_the_ranks_of_the_formula)
{
    cr_expect_eq(ranks_after(7, 0.05), 0);
    cr_expect_eq(ranks_after(8, 0.05) - 1, 0);
    cr_expect_eq(ranks_after(20, 0.05) - 1, 3);
    cr_expect_eq(ranks_after(100, 0.05) - 1, 34);
    cr_expect_eq(ranks_after(200, 0.05) - 1, 76);

    static const double alphas[] = {0.05, 0.05 / 3, 0.05 / 200, 0.05 / 1e6};
    size_t mismatches = 0;
    for (size_t i = 0; i < COUNT_OF(alphas); i++) {
        for (int n = 1; n <= MAX_PAIRS; n++) {
            int k = 0;
            while (2 * k < n &&
                   lgamma(n + 2) - lgamma(k + 1) - lgamma(n - k + 1) - n * M_LN2 <= log(alphas[i]))
                k++;
            mismatches += ranks_after((size_t)n, alphas[i]) != (size_t)k;
        }
    }
    cr_expect_eq(mismatches, 0);
}

/* Judges MAX_PAIRS pairs, in which the new side goes round `news`. */
static struct paired_judgement judge_cycle(const struct metric *metric, double old, const double *news,
                                           size_t count, double threshold, size_t rows)
{
    double olds[MAX_PAIRS], all_news[MAX_PAIRS];
    for (size_t i = 0; i < MAX_PAIRS; i++) {
        olds[i] = old;
        all_news[i] = news[i % count];
    }
    return judge_paired_values(&(struct paired_values){metric, olds, all_news, MAX_PAIRS}, threshold, rows);
}

Test(sign_test, constant_values_settle_in_eight_pairs)
{
    static const struct {
        const struct metric *metric;
        double old, new, threshold;
        enum verdict verdict;
        double change;
    } cases[] = {
        {&time_taken, 100, 110, 0.02, VERDICT_REGRESSED, 0.1},
        {&time_taken, 0.1, 0.102, 0.02, VERDICT_REGRESSED, 0.02},
        {&time_taken, 100, 101.9, 0.02, VERDICT_UNCHANGED, 0.019},
        {&time_taken, 100, 90, 0.02, VERDICT_IMPROVED, -0.1},
        {&speed, 100, 90, 0.02, VERDICT_REGRESSED, -0.1},
        {&speed, 100, 98.02, 0.02, VERDICT_UNCHANGED, -0.0198},
        {&speed, 100, 110, 0.02, VERDICT_IMPROVED, 0.1},
        {&counter, 100, 110, 0.02, VERDICT_CHANGED, 0.1},
        {&counter, 100, 90, 0.02, VERDICT_CHANGED, -0.1},
        {&size, 0, 0, 0.02, VERDICT_UNCHANGED, 0},
        {&size, 0, 3, 0.02, VERDICT_REGRESSED, NAN},
        {&size, 0, -3, 0.02, VERDICT_IMPROVED, NAN},
        {&size, 3, 0, 0.02, VERDICT_IMPROVED, -1},
        {&size, -10, -5, 0.02, VERDICT_REGRESSED, 0.5},
        {&size, -10, -20, 0.02, VERDICT_IMPROVED, -1},
        {&size, -10, 10, 0.02, VERDICT_REGRESSED, 2},
        {&size, 1000, 1000, 0, VERDICT_UNCHANGED, 0},
        {&size, 1000, 1001, 0, VERDICT_REGRESSED, 0.001},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct paired_judgement judgement =
            judge_cycle(cases[i].metric, cases[i].old, &cases[i].new, 1, cases[i].threshold, 1);
        cr_expect_eq(judgement.verdict, cases[i].verdict, "case %zu", i);
        cr_expect_eq(judgement.pairs, 8, "case %zu", i);
        const double figures[] = {judgement.change, judgement.low, judgement.high};
        for (size_t j = 0; j < COUNT_OF(figures); j++)
            cr_expect(isnan(cases[i].change) ? isnan(figures[j]) : fabs(figures[j] - cases[i].change) < 1e-12,
                      "case %zu", i);
    }
}

Test(sign_test, more_rows_need_more_pairs_for_a_change_but_not_for_none)
{
    static const size_t rows[] = {1, 10, 50, 200}, pairs[] = {8, 12, 14, 17};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        cr_expect_eq(judge_cycle(&time_taken, 1, &(double){2}, 1, 0.02, rows[i]).pairs, pairs[i]);
        cr_expect_eq(judge_cycle(&time_taken, 1, &(double){1}, 1, 0.02, rows[i]).pairs, 8);
    }
}

Test(sign_test, too_few_pairs_have_no_interval)
{
    const double old[] = {10, 10, 10}, new[] = {11, 15, 12};
    struct paired_judgement judgement =
        judge_paired_values(&(struct paired_values){&time_taken, old, new, 3}, 0.02, 1);
    cr_expect(judgement.verdict == VERDICT_UNSURE && isnan(judgement.low) && isnan(judgement.high));
    expect_near(judgement.change, 0.2);
    judgement = judge_paired_values(&(struct paired_values){&time_taken, NULL, NULL, 0}, 0.02, 0);
    cr_expect(judgement.verdict == VERDICT_UNSURE && isnan(judgement.change) && !judgement.pairs);
}

/* Ten pairs give the interval from the least to the greatest change, and the first pair puts 0 inside it. */
Test(sign_test, a_twofold_slowdown_with_one_disturbed_pair_may_be_a_large_regression)
{
    static const struct {
        double new;
        bool is_large;
    } cases[] = {{25, true}, {12, false}, {4, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double old[10], new[10];
        for (size_t pair = 0; pair < COUNT_OF(old); pair++) {
            old[pair] = pair ? 10 : cases[i].new + (cases[i].new > 10 ? 1 : -1);
            new[pair] = cases[i].new;
        }
        const struct paired_judgement judgement =
            judge_paired_values(&(struct paired_values){&time_taken, old, new, COUNT_OF(old)}, 0.02, 1);
        cr_expect_eq(judgement.verdict, VERDICT_UNSURE, "case %zu", i);
        cr_expect_eq(judgement.may_be_large_regression, cases[i].is_large, "case %zu", i);
    }
}

Test(sign_test, ties_from_a_coarse_clock_are_not_unchanged)
{
    const double ticks[] = {3, 2, 2, 2, 2}, fine[] = {2.002, 2, 2, 2, 2};
    const struct paired_judgement coarse = judge_cycle(&time_taken, 2, ticks, 5, 0.02, 1);
    cr_expect_eq(coarse.verdict, VERDICT_UNSURE);
    cr_expect(coarse.low == -0.5 && coarse.high == 0.5);
    cr_expect_eq(judge_cycle(&time_taken, 2, fine, 5, 0.02, 1).verdict, VERDICT_UNCHANGED);
    cr_expect_eq(judge_cycle(&size, 2, ticks, 5, 0.02, 1).verdict, VERDICT_UNCHANGED);
}

Test(sign_test, the_median_misses_rare_slowness)
{
    const double news[] = {200, 100.1, 99.9, 100.2, 99.8, 100.1, 99.9, 100.2, 99.8, 100.1};
    cr_expect_eq(judge_cycle(&time_taken, 100, news, COUNT_OF(news), 0.02, 1).verdict, VERDICT_UNCHANGED);
}

/* The verdict that a reader would take from the figures. */
static enum verdict verdict_of_figures(struct paired_judgement judgement, double threshold)
{
    if (judgement.low > threshold / 2 && judgement.change >= threshold)
        return VERDICT_REGRESSED;
    if (judgement.high < -threshold / 2 && judgement.change <= -threshold)
        return VERDICT_IMPROVED;
    return judgement.low > -threshold && judgement.high < threshold ? VERDICT_UNCHANGED : VERDICT_UNSURE;
}

Test(sign_test, the_figures_always_bear_out_the_verdict)
{
    uint64_t seed = 1;
    size_t contradictions = 0, seen[VERDICT_COUNT] = {0};
    for (size_t trial = 0; trial < 600; trial++) {
        const double shift = 0.03 * random_normal(&seed), noise = 0.01 * (1 + random_below(&seed, 5));
        const double threshold = trial % 5 ? 0.02 : 0;
        struct paired_test test = paired_test_begin(&time_taken, threshold, trial % 2 ? 1 : 200);
        while (test.judgement.verdict == VERDICT_UNSURE && test.judgement.pairs < MAX_PAIRS) {
            paired_test_add(&scratch, &test, 1, exp(shift + noise * random_normal(&seed)));
            const struct paired_judgement judgement = test.judgement;
            contradictions += judgement.verdict != verdict_of_figures(judgement, threshold) ||
                              judgement.change < judgement.low || judgement.change > judgement.high;
        }
        seen[test.judgement.verdict]++;
    }
    cr_expect_eq(contradictions, 0);
    cr_expect(seen[VERDICT_REGRESSED] && seen[VERDICT_IMPROVED] && seen[VERDICT_UNCHANGED] &&
              seen[VERDICT_UNSURE]);
}
