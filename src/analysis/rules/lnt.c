/* The rule `lnt`: decides as LNT does, quirks included; benchtop-verdicts(7) lists them. Some of LNT's floors
 * are passed only through rounding error, so the order of the arithmetic here matters. */
#include <math.h>

#include "src/analysis/rules/rule.h"
#include "src/base/text.h"
#include "src/stats/rank.h"

static const double absolute_floor = 0.01; /* in the unit of the report, whatever that is */
static const double min_stddevs = 2.576;   /* of current's samples, for a difference to count */
static const double significance_level = 0.05;

enum { MIN_SAMPLES = 4, MAX_TABLE_SAMPLES = 20 }; /* on each side, for the rank test and its table */

/* The critical values that LNT uses at the 5% level, by current and reference sample count. A few
 * differ from the exact ones, so they cannot be computed. */
static const uint8_t critical_values[][MAX_TABLE_SAMPLES - MIN_SAMPLES + 1] = {
    {0, 1, 2, 3, 4, 4, 5, 6, 7, 8, 9, 10, 11, 11, 12, 13, 13},
    {1, 2, 3, 5, 6, 7, 8, 9, 11, 12, 13, 14, 15, 17, 18, 19, 20},
    {2, 3, 5, 6, 8, 10, 11, 13, 14, 16, 17, 19, 21, 22, 24, 25, 27},
    {3, 5, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34},
    {4, 6, 8, 10, 13, 15, 17, 19, 22, 24, 26, 29, 31, 34, 36, 38, 41},
    {4, 7, 10, 12, 15, 17, 20, 23, 26, 28, 31, 34, 37, 39, 42, 45, 48},
    {5, 8, 11, 14, 17, 20, 23, 26, 29, 33, 36, 39, 42, 45, 48, 52, 55},
    {6, 9, 13, 16, 19, 23, 26, 30, 33, 37, 40, 44, 47, 51, 55, 58, 62},
    {7, 11, 14, 18, 22, 26, 29, 33, 37, 41, 45, 49, 53, 57, 61, 65, 69},
    {8, 12, 16, 20, 24, 28, 33, 37, 41, 45, 50, 54, 59, 63, 67, 72, 76},
    {9, 13, 17, 22, 26, 31, 36, 40, 45, 50, 55, 59, 64, 67, 74, 78, 83},
    {10, 14, 19, 24, 29, 34, 39, 44, 49, 54, 59, 64, 70, 75, 80, 85, 90},
    {11, 15, 21, 26, 31, 37, 42, 47, 53, 59, 64, 70, 75, 81, 86, 92, 98},
    {11, 17, 22, 28, 34, 39, 45, 51, 57, 63, 67, 75, 81, 87, 93, 99, 105},
    {12, 18, 24, 30, 36, 42, 48, 55, 61, 67, 74, 80, 86, 93, 99, 106, 112},
    {13, 19, 25, 32, 38, 45, 52, 58, 65, 72, 78, 85, 92, 99, 106, 113, 119},
    {13, 20, 27, 34, 41, 48, 55, 62, 69, 76, 83, 90, 98, 105, 112, 119, 127},
};

/* Whether LNT's Mann-Whitney U test finds no difference. False if a side has too few samples for the test. */
static bool are_ranks_alike(const struct measurement *current, const struct measurement *reference)
{
    const size_t m = current->samples.count, n = reference->samples.count;
    if (m < MIN_SAMPLES || n < MIN_SAMPLES)
        return false;
    const struct ranks ranks = rank_samples(current->samples.items, m, reference->samples.items, n);
    const double pairs = (double)m * (double)n, all = (double)(m + n), excess = fabs(ranks.u - pairs / 2);
    if (m <= MAX_TABLE_SAMPLES && n <= MAX_TABLE_SAMPLES) /* quirk: the table is meant for the smaller U */
        return 2 * excess <= critical_values[m - MIN_SAMPLES][n - MIN_SAMPLES];
    const double untied = 1 - ranks.ties / (all * all * all - all);
    const double deviation = sqrt(sqrt(untied) * pairs * (all + 1) / 12); /* quirk: one root too many */
    return untied == 0 || erfc(excess / deviation / sqrt(2)) >= significance_level;
}

/* The aggregate of a side's samples, where the minimum means the best sample: the maximum, if higher is
 * better. */
static double lnt_side_value(const struct criteria *criteria, const struct measurement *side)
{
    if (!side)
        return NAN;
    const bool best_is_max = criteria->aggregate == AGGREGATE_MIN && side->metric->better == BETTER_HIGHER;
    return aggregate_of(best_is_max ? AGGREGATE_MAX : criteria->aggregate, side->samples.items,
                        side->samples.count);
}

/* The sample nearest to `value`, which LNT takes as the reference. In a tie, the last; NAN for none. */
static double nearest_sample(const struct measurement *side, double value)
{
    double nearest = NAN;
    for (size_t i = 0; side && !isnan(value) && i < side->samples.count; i++)
        if (i == 0 || fabs(value - side->samples.items[i]) <= fabs(value - nearest))
            nearest = side->samples.items[i];
    return nearest;
}

static double population_stddev(const struct measurement *side)
{
    if (!side || side->samples.count < 2)
        return NAN;
    return sqrt(squared_deviations(side->samples.items, side->samples.count) / (double)side->samples.count);
}

/* Whether the metric follows the binary, and both sides ran the same binary. */
static bool is_same_binary(const struct measurement *current, const struct measurement *reference)
{
    return current->metric->follows_binary && current->hash && *current->hash && !reference->hash_is_late &&
           text_equal(current->hash, reference->hash);
}

/* Why a difference does not count, or NULL if it counts. LNT has a further floor of 0.0005, which the
 * absolute floor always hides. */
static const char *reason_to_ignore(const struct criteria *criteria, bool has_floor,
                                    const struct measurement *current, const struct measurement *reference,
                                    const struct judgement *judgement)
{
    const double delta = fabs(judgement->current - judgement->reference);
    if (delta == 0)
        return "The reference has a sample of exactly this value.";
    if (is_same_binary(current, reference))
        return "Both sides ran the same binary, so LNT's rule ignores the difference.";
    if (judgement->reference == 0 &&
        (metric_is_from_lnt(current->metric) || current->metric->exactness != EXACT))
        return "The reference is 0, and LNT's rule needs a percentage.";
    if (fabs(judgement->change) < criteria_threshold(criteria, current->metric))
        return reference->samples.count > 1
                   ? "LNT's rule takes the nearest reference sample, and that is within the threshold."
                   : "The change is below the threshold.";
    if (has_floor && delta < scaled(absolute_floor, current->metric->scale))
        return "The difference is under 0.01, which LNT's rule ignores whatever the unit.";
    if (are_ranks_alike(current, reference))
        return "LNT's rank test does not tell the two sets of samples apart.";
    if (delta <= population_stddev(current) * min_stddevs)
        return "The difference is within 2.576 standard deviations of the current samples.";
    return NULL;
}

/* The largest change that the threshold, the floor or the scatter of current's samples excuses. Infinite if
 * the row is unchanged whatever its size: for its binary, its reference of 0, or the ranks of its samples. */
static double limit_of_change(const struct criteria *criteria, bool has_floor,
                              const struct measurement *current, const struct measurement *reference,
                              const struct judgement *judgement)
{
    const double excused = fmax(has_floor ? scaled(absolute_floor, current->metric->scale) : 0,
                                population_stddev(current) * min_stddevs);
    const double limit =
        fmax(criteria_threshold(criteria, current->metric), excused / fabs(judgement->reference));
    const bool is_overruled = judgement->verdict == VERDICT_UNCHANGED && !(fabs(judgement->change) <= limit);
    return is_overruled || is_same_binary(current, reference) ? INFINITY : limit;
}

/* Sets the change, verdict and limit of a series with two values. With `has_floor`, absolute_floor applies.
 */
static void judge_values(const struct criteria *criteria, bool has_floor, const struct measurement *current,
                         const struct measurement *reference, struct judgement *judgement)
{
    const double delta = judgement->current - judgement->reference;
    judgement->change = relative_change(judgement->reference, judgement->current);
    const enum verdict moved = verdict_of_change(current->metric, delta > 0);
    const char *ignored;
    if (judgement->current == 0 && delta != 0)
        set_verdict(judgement, VERDICT_SUSPECT,
                    "The value fell to 0, which more often means a broken benchmark than a gain.");
    else if ((ignored = reason_to_ignore(criteria, has_floor, current, reference, judgement)))
        set_verdict(judgement, VERDICT_UNCHANGED, ignored);
    else if (judgement->reference == 0)
        set_verdict(judgement, moved, "It was exactly 0, so there is no percentage.");
    else if (current->samples.count > 1)
        set_verdict(judgement, moved,
                    "It is over 2.576 standard deviations from the nearest reference sample.");
    else /* quirk: here the sign is the percentage's, which a negative reference turns round */
        set_verdict(judgement, verdict_of_change(current->metric, delta / judgement->reference > 0),
                    "With one sample, LNT's rule counts any change above the threshold.");
    judgement->limit = limit_of_change(criteria, has_floor, current, reference, judgement);
}

static void judge_series(const struct criteria *criteria, bool has_floor, const struct measurement *current,
                         const struct measurement *reference, struct judgement *judgement)
{
    const bool fails = current && current->status == STATUS_FAIL;
    const bool failed = reference && reference->status == STATUS_FAIL;
    const double value = judgement->current = lnt_side_value(criteria, current);
    judgement->reference = (fails || failed) && value == 0 ? NAN : nearest_sample(reference, value);
    judgement->noise = value != 0 ? population_stddev(current) / fabs(value) : NAN;

    const bool has_current = current && current->samples.count,
               has_reference = reference && reference->samples.count;
    if (fails && !failed) {
        set_verdict(judgement, VERDICT_FAILED, "It fails now and did not before.");
    } else if (failed && !fails) {
        set_verdict(judgement, VERDICT_FIXED,
                    current ? "It failed before and passes now."
                            : "It failed before and is gone now, which LNT's rule counts as a pass.");
    } else if (has_current && !has_reference) {
        set_verdict(judgement, VERDICT_ADDED, "The reference has no value for it.");
    } else if (fails) {
        set_verdict(judgement, VERDICT_FAILING, "It fails on both sides.");
    } else if (has_current) {
        judge_values(criteria, has_floor, current, reference, judgement);
    } else if (has_reference) {
        judgement->reference = lnt_side_value(criteria, reference);
        set_verdict(judgement, VERDICT_REMOVED, "The current run has no value for it.");
    }
}

/* Whether the absolute floor applies: to LNT and lit files, and to CSV metrics of normal importance.
 * Harnesses choose a unit for each test, so they and their exports would lose micro-benchmarks to it. */
static bool uses_absolute_floor(struct run_set run_set, const struct metric *metric)
{
    const char *format = run_set.order ? run_set.order->runs->format : "";
    return is_one_of(format, "lnt|lnt-text|lit") ||
           (text_equal(format, "csv") && metric->stated_importance == IMPORTANCE_NORMAL);
}

static void judge(const struct criteria *criteria, struct column_pair *pair)
{
    const struct run_set *run_sets = pair->series_table->run_sets;
    for (size_t i = 0; i < pair->series_table->series.count; i++) {
        const struct series *series = &pair->series_table->series.items[i];
        const bool has_floor = uses_absolute_floor(run_sets[pair->current], series->metric) &&
                               uses_absolute_floor(run_sets[pair->reference], series->metric);
        if (!pair->judgements[i].why)
            judge_series(criteria, has_floor, comparison_side(series, pair->current),
                         comparison_side(series, pair->reference), &pair->judgements[i]);
    }
}

const struct rule lnt_rule = {
    .name = "lnt", .aggregate = AGGREGATE_MIN, .threshold = 0.01, .exact_threshold = 0.01, .judge = judge};
