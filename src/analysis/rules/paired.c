#include "src/analysis/rules/paired.h"

#include <string.h>

#define FALSE_ALARM_CHANCE 0.05
#define LARGE_CHANGE 0.1

struct paired_test paired_test_begin(const struct metric *metric, double threshold, size_t tested_rows)
{
    return (struct paired_test){
        .metric = metric,
        .threshold = threshold,
        .alone = sign_test_begin(FALSE_ALARM_CHANCE),
        .in_table = sign_test_begin(FALSE_ALARM_CHANCE / (double)MAX(tested_rows, 1)),
        .smallest_step = NAN,
        .judgement = {.verdict = VERDICT_UNSURE, .change = NAN, .low = NAN, .high = NAN},
    };
}

size_t fewest_pairs(size_t tested_rows)
{
    struct sign_test test = paired_test_begin(NULL, 0, tested_rows).in_table;
    while (!test.ranks)
        sign_test_advance(&test);
    return test.count;
}

enum verdict judge_failures(size_t only_old, size_t only_new, size_t tested_rows)
{
    struct sign_test test = paired_test_begin(NULL, 0, tested_rows).in_table;
    while (test.count < only_old + only_new)
        sign_test_advance(&test);
    if (only_old < test.ranks)
        return VERDICT_FAILED;
    return only_new > 2 * only_old ? VERDICT_UNSURE : VERDICT_UNCHANGED;
}

static void insert_change(struct arena *arena, struct paired_test *test, double change)
{
    size_t place = 0;
    for (size_t end = test->changes.count; place < end;) {
        const size_t middle = (place + end) / 2;
        if (test->changes.items[middle] <= change)
            place = middle + 1;
        else
            end = middle;
    }
    const double *last = PUSH(arena, &test->changes);
    double *slot = &test->changes.items[place];
    memmove(slot + 1, slot, (size_t)(last - slot) * sizeof *slot);
    *slot = change;
}

/* Whether the median reaches the threshold, and the whole interval is beyond half of the threshold. */
static bool shows_change(double threshold, double median, struct median_interval interval)
{
    return (interval.low > threshold / 2 || interval.high < -threshold / 2) &&
           passes_threshold(median, threshold);
}

/* Ties from a coarse clock say only that the change is smaller than a step of that clock. */
static struct median_interval allow_for_ties(const struct paired_test *test, struct median_interval interval)
{
    const bool is_coarse = interval.low == 0 && interval.high == 0 && !isnan(test->smallest_step) &&
                           test->metric->exactness != EXACT;
    return is_coarse ? (struct median_interval){-test->smallest_step, test->smallest_step} : interval;
}

/* Among few pairs, one disturbed execution stretches the interval to 0, however large the slowdown is. */
static bool is_much_worse(const struct paired_test *test, double median, struct median_interval interval)
{
    const bool is_twofold = passes_threshold(median, test->threshold) && (median >= 1 || median <= -0.5);
    return (is_twofold || shows_change(fmax(LARGE_CHANGE, test->threshold), median, interval)) &&
           verdict_of_change(test->metric, median > 0) == VERDICT_REGRESSED;
}

static struct paired_judgement judge_changes(const struct paired_test *test)
{
    const double *sorted = test->changes.items;
    const size_t count = test->changes.count;
    const double median = sorted[(count - 1) / 2] / 2 + sorted[count / 2] / 2;
    struct median_interval interval = allow_for_ties(test, sign_test_interval(&test->alone, sorted));
    const struct median_interval in_table = sign_test_interval(&test->in_table, sorted);
    const bool looks_large = is_much_worse(test, median, interval);

    enum verdict verdict = VERDICT_UNSURE;
    if (shows_change(test->threshold, median, in_table))
        verdict = verdict_of_change(test->metric, median > 0);
    else if (shows_change(test->threshold, median, interval))
        interval = in_table; /* which shows why the row is not settled */
    else if (!passes_threshold(interval.low, test->threshold) &&
             !passes_threshold(interval.high, test->threshold))
        verdict = VERDICT_UNCHANGED;

    const bool is_bounded = isfinite(interval.low) && isfinite(interval.high);
    return (struct paired_judgement){.verdict = verdict,
                                     .pairs = count,
                                     .change = isfinite(median) ? median : NAN,
                                     .low = is_bounded ? interval.low : NAN,
                                     .high = is_bounded ? interval.high : NAN,
                                     .rose = median > 0,
                                     .may_be_large_regression = verdict == VERDICT_UNSURE && looks_large};
}

void paired_test_add(struct arena *arena, struct paired_test *test, double old, double new)
{
    const double ratio = relative_change(old, new);
    const double change = isnan(ratio) ? copysign(INFINITY, new) : ratio;
    if (change != 0 && !(test->smallest_step <= fabs(change)))
        test->smallest_step = fabs(change);
    insert_change(arena, test, change);
    sign_test_advance(&test->alone);
    sign_test_advance(&test->in_table);
    test->judgement = judge_changes(test);
}

struct paired_judgement judge_paired_values(const struct paired_values *values, double threshold,
                                            size_t tested_rows)
{
    struct arena scratch = {0};
    struct paired_test test = paired_test_begin(values->metric, threshold, tested_rows);
    for (size_t i = 0; i < MIN(values->count, MAX_PAIRS) && test.judgement.verdict == VERDICT_UNSURE; i++)
        paired_test_add(&scratch, &test, values->old[i], values->new[i]);
    arena_release(&scratch);
    return test.judgement;
}
