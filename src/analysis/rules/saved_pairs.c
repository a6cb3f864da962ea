#include "src/analysis/rules/saved_pairs.h"

#include <math.h>

#include "src/analysis/rules/paired.h"
#include "src/base/text.h"

/* What the verdict means for the interval, as the end of a sentence. */
static const char *conclusion(struct arena *arena, const struct judgement *judgement, double threshold)
{
    const char *percent = arena_printf(arena, "%g%%", threshold * 100);
    if (judgement->verdict == VERDICT_UNCHANGED)
        return arena_printf(arena, "which is within the threshold of %s", percent);
    if (judgement->verdict == VERDICT_UNSURE)
        return arena_printf(arena, "which does not settle whether the change reaches %s", percent);
    return arena_printf(arena, "which is beyond chance, and the median reaches the threshold of %s", percent);
}

static const char *reason(struct arena *arena, const struct judgement *judgement, double threshold)
{
    const size_t pairs = judgement->pairs;
    if (judgement->lacks_pairs)
        return arena_printf(arena, "%zu pair%s too few to tell a change from chance.", pairs,
                            pairs == 1 ? " is" : "s are");
    if (!isfinite(judgement->low) || !isfinite(judgement->high))
        return arena_printf(arena,
                            "The sign test had %zu shuffled pair%s; a value of 0 leaves no percentage.",
                            pairs, plural(pairs));
    return arena_printf(arena, "Over %zu shuffled pairs, the 95%% interval is %s to %s, %s.", pairs,
                        percent_text(judgement->low, true).text,
                        upper_change_text(judgement->low, judgement->high).text,
                        conclusion(arena, judgement, threshold));
}

static void judge_series(const struct criteria *criteria, const struct column_pair *pair,
                         const struct series *series, struct judgement *judgement)
{
    const struct run_set *run_sets = pair->series_table->run_sets;
    const struct paired_run *paired = run_sets_paired_run(run_sets[pair->current], run_sets[pair->reference]);
    const struct measurement *old = series->sides[pair->reference], *new = series->sides[pair->current];
    if (old->samples.count != new->samples.count || old->samples.count > MAX_PAIRS) {
        judgement->change = NAN;
        set_verdict(judgement, VERDICT_INCOMPARABLE, "The two sides' samples cannot be the saved pairs.");
        return;
    }
    const struct paired_values values = {series->metric, old->samples.items, new->samples.items,
                                         old->samples.count};
    const double threshold =
        isnan(criteria->threshold) ? paired_run_threshold(paired, series->metric) : criteria->threshold;
    const struct paired_judgement result = judge_paired_values(&values, threshold, paired->tested_rows);
    judgement->change = result.change;
    judgement->pairs = result.pairs;
    judgement->low = result.low;
    judgement->high = result.high;
    judgement->verdict = result.verdict;
    judgement->limit = result.verdict == VERDICT_UNSURE ? NAN : threshold;
    judgement->lacks_pairs =
        result.verdict == VERDICT_UNSURE && result.pairs < fewest_pairs(paired->tested_rows);
    judgement->may_be_large_regression = result.may_be_large_regression;
    judgement->why = reason(pair->arena, judgement, threshold);
}

static void judge(const struct criteria *criteria, struct column_pair *pair)
{
    for (size_t i = 0; i < pair->series_table->series.count; i++) {
        const struct series *series = &pair->series_table->series.items[i];
        struct judgement *judgement = &pair->judgements[i];
        if (judgement->why)
            continue;
        set_side_values(criteria, pair, series, judgement);
        if (!judge_failed_or_missing(pair, series, judgement))
            judge_series(criteria, pair, series, judgement);
    }
}

/* The thresholds are saved with the pairs. */
const struct rule saved_pairs_rule = {.name = "pairs", .aggregate = AGGREGATE_MEDIAN, .judge = judge};

const struct paired_run *applicable_paired_run(const struct criteria *criteria, struct run_set a,
                                               struct run_set b)
{
    return criteria->is_rule_stated ? NULL : run_sets_paired_run(a, b);
}

struct column_pair judge_run_sets(struct arena *arena, const struct criteria *criteria,
                                  const struct series_table *table, size_t current, size_t reference)
{
    struct criteria chosen = *criteria;
    if (applicable_paired_run(criteria, table->run_sets[current], table->run_sets[reference]))
        chosen.rule = &saved_pairs_rule;
    return judge_pair(arena, &chosen, table, current, reference);
}
