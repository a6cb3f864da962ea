/* The noise rule for a value of 0 or less, which has no logarithm: ranges and ranks decide. */
#include <math.h>

#include "src/analysis/rules/noise/sample_test.h"
#include "src/base/text.h"
#include "src/stats/robust.h"

enum { RECENT_RUNS = 20, LASTING_RUNS = 5 };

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
    struct value_range usual;   /* of at least ten recent runs, without the highest and the lowest */
    struct value_range lasting; /* of the last few runs, if the newest of them came after the reference */
};

static struct earlier_values summarise_earlier_runs(const struct run_window *window,
                                                    const struct series *series)
{
    struct arena scratch = {0};
    double *values = NEW(&scratch, double, window->ranges.current.first);
    size_t count = 0, lasting = 0;
    for (size_t i = 0; i < window->ranges.current.first; i++) {
        values[count] = series->centres[window->run_indexes[i]];
        count += isnan(values[count]) ? 0 : 1;
        lasting = i < window->ranges.history.end ? count : lasting;
    }
    const size_t recent = MIN(count, RECENT_RUNS);
    struct earlier_values earlier = {{NAN, NAN}, {NAN, NAN}, {NAN, NAN}};
    if (window->has_run_between && lasting >= LASTING_RUNS)
        earlier.lasting = range_of(values + lasting - LASTING_RUNS, LASTING_RUNS, 0);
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

/* Whether the last runs and current agree on a level that is far from the reference. */
static bool has_lasted(const struct judgement *judgement, struct value_range lasting)
{
    const struct value_range with_current = {fmin(lasting.low, judgement->current),
                                             fmax(lasting.high, judgement->current)};
    return !isnan(lasting.low) && excess_over(with_current, judgement->reference) > rare_excess;
}

/* Sets the verdict of a change beyond its noise. Unless `is_certain`, a worse row is only likely, since a
 * table of small counts or differences often has such a row. */
static void flag_change(const struct candidates *candidates, const struct candidate *candidate,
                        bool is_certain, const char *reason)
{
    struct judgement *judgement = candidate->judgement;
    const enum verdict moved =
        verdict_of_change(candidate->series->metric, judgement->current > judgement->reference);
    const bool is_likely = moved == VERDICT_REGRESSED && !is_certain;
    set_verdict(judgement, is_likely ? VERDICT_LIKELY : moved,
                arena_printf(candidates->pair->arena, "%s%s.", reason,
                             is_likely ? ": more runs would settle it" : ""));
}

void judge_without_ratio(const struct candidates *candidates, const struct candidate *candidate)
{
    struct judgement *judgement = candidate->judgement;
    const struct metric *metric = candidate->series->metric;
    const struct sample_test samples = test_samples(candidate);
    const struct earlier_values earlier = summarise_earlier_runs(&candidates->window, candidate->series);
    const double excess = excess_over(earlier.all, judgement->current),
                 threshold = expm1(candidate->threshold);
    judgement->noise = judgement->current != 0 ? sample_spread(candidate->current, judgement->current)
                                               : sample_spread(candidate->reference, judgement->reference);
    judgement->limit = isnan(judgement->change) ? NAN : threshold;
    const bool is_lasting = has_lasted(judgement, earlier.lasting);
    const bool is_rare = excess_over(earlier.usual, judgement->current) > rare_excess;
    if (judgement->reference != 0 && !is_lasting)
        judgement->limit = fmax(limit_of(judgement, &earlier), threshold);
    if (!passes_threshold(judgement->change, threshold))
        set_verdict(judgement, VERDICT_UNCHANGED, below_threshold_reason);
    else if (excess == 0 && !is_rare && !is_lasting)
        set_verdict(judgement, VERDICT_UNCHANGED, "The value is within the range of the earlier runs.");
    else if (judgement->reference == 0 && text_equal(metric->unit, "s"))
        set_verdict(judgement, VERDICT_UNSURE,
                    "The reference took no time: it was broken, or too short for its timer.");
    else if (is_lasting)
        flag_change(candidates, candidate, true, "The last runs agree on a level far from the reference");
    else if (excess == 0)
        set_verdict(judgement, VERDICT_UNSURE,
                    "The test has had such a value, but only once or long ago: 1 more run would settle it.");
    else if (excess > 1)
        flag_change(candidates, candidate, is_rare || excess >= CONCLUSIVE_RATIO,
                    "The value is far outside the range of the earlier runs");
    else if (isnan(excess) && samples.are_enough && samples.dominance == 1)
        flag_change(candidates, candidate, judgement->reference == 0,
                    "The samples do not overlap, which is within-run evidence only");
    else
        set_verdict(judgement, VERDICT_UNSURE,
                    arena_printf(candidates->pair->arena,
                                 "A value of 0 or less has no relative noise: %s would settle it.",
                                 missing_runs_text(candidates).text));
}
