/* The noise rule for a value of 0 or less, which has no logarithm: ranges and ranks decide. */
#include <math.h>

#include "src/analysis/rules/noise/sample_test.h"
#include "src/base/text.h"
#include "src/stats/robust.h"

enum { RECENT_RUNS = 20 };

static const double rare_excess = 3; /* in widths of a range */

struct value_range {
    double low, high; /* NAN if the runs are too few */
};

/* Leaves out `trimmed` values at each end. Reorders the values. */
static struct value_range range_of(double *values, size_t count, size_t trimmed)
{
    return (struct value_range){select_nth(values, count, trimmed),
                                select_nth(values, count, count - 1 - trimmed)};
}

/* How far a value lies outside a range, in widths of that range; 0 if inside, and NAN without a range. */
static double excess_over(struct value_range range, double value)
{
    const double excess = fmax(value - range.high, range.low - value);
    return excess <= 0 ? 0 : excess / (range.high - range.low);
}

struct earlier_values {
    struct value_range all;
    struct value_range usual; /* of at least ten recent runs, without the highest and the lowest */
};

static struct earlier_values summarise_earlier_runs(const struct run_window *window,
                                                    const struct series *series)
{
    struct arena scratch = {0};
    double *values = NEW(&scratch, double, window->current.first);
    size_t count = 0;
    for (size_t i = 0; i < window->current.first; i++) {
        values[count] = series->centres[window->run_indexes[i]];
        count += isnan(values[count]) ? 0 : 1;
    }
    const size_t recent = MIN(count, RECENT_RUNS);
    struct earlier_values earlier = {{NAN, NAN}, {NAN, NAN}};
    if (recent >= RECENT_RUNS / 2)
        earlier.usual = range_of(values + count - recent, recent, 1);
    if (count >= MIN_RUNS_PER_SIDE)
        earlier.all = range_of(values, count, 0);
    arena_release(&scratch);
    return earlier;
}

/* The change that would take current to the edge of the earlier runs, or too far from the usual ones. */
static double limit_of(const struct judgement *judgement, const struct earlier_values *earlier)
{
    const double reach = rare_excess * (earlier->usual.high - earlier->usual.low);
    const double distance = judgement->current > judgement->reference
                                ? fmin(earlier->all.high, earlier->usual.high + reach) - judgement->reference
                                : judgement->reference - fmax(earlier->all.low, earlier->usual.low - reach);
    return distance / fabs(judgement->reference);
}

/* Outside the earlier runs by more than their range. A table of sparse counts does that often, so it is
 * regressed only if the earlier runs were all the same, or many. */
static void judge_far_outside(const struct candidate *candidate, const struct earlier_values *earlier)
{
    struct judgement *judgement = candidate->judgement;
    const enum verdict moved =
        verdict_of_change(candidate->series->metric, judgement->current > judgement->reference);
    if (moved != VERDICT_REGRESSED || earlier->all.low == earlier->all.high ||
        excess_over(earlier->usual, judgement->current) > rare_excess)
        set_verdict(judgement, moved, "The value is far outside the range of the earlier runs.");
    else
        set_verdict(judgement, VERDICT_LIKELY,
                    "The value is far outside the range of the earlier runs: more runs would settle it.");
}

void judge_without_ratio(const struct candidates *candidates, const struct candidate *candidate)
{
    struct judgement *judgement = candidate->judgement;
    const struct metric *metric = candidate->series->metric;
    const struct sample_test samples = test_samples(candidate);
    const struct earlier_values earlier = summarise_earlier_runs(&candidates->window, candidate->series);
    const double excess = excess_over(earlier.all, judgement->current),
                 threshold = expm1(candidate->threshold);
    judgement->noise = sample_spread(judgement->current != 0 ? candidate->current : candidate->reference);
    judgement->limit = isnan(judgement->change) ? NAN : threshold;
    if (judgement->reference != 0)
        judgement->limit = fmax(limit_of(judgement, &earlier), threshold);
    if (!passes_threshold(judgement->change, threshold))
        set_verdict(judgement, VERDICT_UNCHANGED, below_threshold_reason);
    else if (excess == 0 && !(excess_over(earlier.usual, judgement->current) > rare_excess))
        set_verdict(judgement, VERDICT_UNCHANGED, "The value is within the range of the earlier runs.");
    else if (judgement->reference == 0 && text_equal(metric->unit, "s"))
        set_verdict(judgement, VERDICT_UNSURE,
                    "The reference took no time: it was broken, or too short for its timer.");
    else if (excess == 0)
        set_verdict(judgement, VERDICT_UNSURE,
                    "The test has had such a value, but only once or long ago: 1 more run would settle it.");
    else if (excess > 1)
        judge_far_outside(candidate, &earlier);
    else if (isnan(excess) && samples.are_enough && samples.dominance == 1)
        set_verdict(judgement, verdict_of_change(metric, judgement->current > judgement->reference),
                    "The samples do not overlap; with no history, that is within-run evidence only.");
    else
        set_verdict(judgement, VERDICT_UNSURE,
                    arena_printf(candidates->pair->arena,
                                 "A value of 0 or less has no relative noise: %s would settle it.",
                                 missing_runs_text(candidates->pair).text));
}
