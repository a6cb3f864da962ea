#include "src/analysis/rules/rule.h"

#include <math.h>

#include "src/base/intern.h"
#include "src/base/text.h"
#include "src/model/failure.h"

struct criteria rule_defaults(const struct rule *rule)
{
    return (struct criteria){rule, rule->aggregate, .threshold = NAN};
}

double criteria_threshold(const struct criteria *criteria, const struct metric *metric)
{
    if (!isnan(criteria->threshold))
        return criteria->threshold;
    if (metric && metric->has_threshold)
        return metric->threshold;
    return metric && metric->exactness == EXACT ? criteria->rule->exact_threshold : criteria->rule->threshold;
}

const struct measurement *comparison_side(const struct series *series, size_t column)
{
    const struct measurement *side = series->sides[column];
    return side && side->status != STATUS_SKIP ? side : NULL;
}

enum verdict verdict_of_change(const struct metric *metric, bool rose)
{
    if (metric->better == BETTER_UNKNOWN)
        return VERDICT_CHANGED;
    return rose == (metric->better == BETTER_HIGHER) ? VERDICT_IMPROVED : VERDICT_REGRESSED;
}

static bool has_samples(const struct measurement *side)
{
    return side && side->samples.count;
}

double side_value(const struct criteria *criteria, const struct measurement *side,
                  const struct measurement *other)
{
    if (!side)
        return NAN;
    const bool needs_mean = criteria->aggregate == AGGREGATE_MEDIAN && measurement_has_only_means(other) &&
                            !measurement_has_only_means(side);
    return aggregate_of(needs_mean ? AGGREGATE_MEAN : criteria->aggregate, side->samples.items,
                        side->samples.count);
}

void set_side_values(const struct criteria *criteria, const struct column_pair *pair,
                     const struct series *series, struct judgement *judgement)
{
    const struct measurement *current = comparison_side(series, pair->current);
    const struct measurement *reference = comparison_side(series, pair->reference);
    judgement->current = side_value(criteria, current, reference);
    judgement->reference = side_value(criteria, reference, current);
}

void set_verdict(struct judgement *judgement, enum verdict verdict, const char *why)
{
    judgement->verdict = verdict;
    judgement->why = why;
    judgement->limit_reason.is_used = false;
}

double relative_change(double reference, double current)
{
    return current == reference ? 0 : reference != 0 ? (current - reference) / fabs(reference) : NAN;
}

/* The tolerance for rounding error lets 100 to 102 be 2% in any unit. */
bool passes_threshold(double change, double threshold)
{
    return change != 0 && !(fabs(change) < threshold * (1 - 1e-9));
}

bool is_suspect(const struct metric *metric, double before, double after)
{
    if (metric->exactness == EXACT || before <= 0 || after < 0)
        return false;
    if (after == 0 && text_equal(metric->unit, "s"))
        return true;
    const double gain = metric->better == BETTER_HIGHER ? after / before : before / after;
    return metric->better != BETTER_UNKNOWN && gain >= SUSPECT_FACTOR * (1 - 1e-9);
}

bool judge_failed_or_missing(const struct column_pair *pair, const struct series *series,
                             struct judgement *judgement)
{
    const struct measurement *current = comparison_side(series, pair->current);
    const struct measurement *reference = comparison_side(series, pair->reference);
    const bool fails = current && current->status == STATUS_FAIL;
    const bool failed = reference && reference->status == STATUS_FAIL;
    if (fails && failed)
        set_verdict(judgement, VERDICT_FAILING, "It fails on both sides.");
    else if (fails && current->is_implied)
        set_verdict(judgement, VERDICT_FAILED, "A failure in the current run kept it from being measured.");
    else if (fails)
        set_verdict(judgement, VERDICT_FAILED, "It fails now and did not before.");
    else if (failed && current)
        set_verdict(judgement, VERDICT_FIXED, "It failed before and does not now.");
    else if (isnan(judgement->current) && (failed || has_samples(reference)))
        set_verdict(judgement, VERDICT_REMOVED, "The current run has no value for it.");
    else if (isnan(judgement->current))
        set_verdict(judgement, VERDICT_ABSENT, "Neither side measured it.");
    else if (isnan(judgement->reference))
        set_verdict(judgement, VERDICT_ADDED, "The reference has no value for it.");
    else
        judgement->change = relative_change(judgement->reference, judgement->current);
    return judgement->why != NULL;
}

/* Whether neither side measured the series. An implied failure or skip (failure.h) counts only if the
 * reference has the test. A group is absent if skipped, or failed only before. `current` may be a skip. */
static bool is_on_neither_side(const struct series *series, const struct measurement *current,
                               const struct measurement *reference)
{
    if (current && current->status == STATUS_SKIP && is_group_status(series->test, current))
        return true;
    if (current)
        return current->is_implied && !reference;
    return !reference || reference->is_implied || is_group_failure(series->test, reference);
}

/* Judges what no rule is needed for: absent, skipped or incomparable. Else the result has no `why`. */
static struct judgement judge_trivial(const struct criteria *criteria, const struct column_pair *pair,
                                      const struct series *series)
{
    const struct measurement *current = comparison_side(series, pair->current);
    const struct measurement *reference = comparison_side(series, pair->reference);
    struct judgement judgement = {VERDICT_ABSENT, NAN, NAN, NAN, NAN, NAN, .why = NULL};
    if (is_on_neither_side(series, series->sides[pair->current], reference))
        set_verdict(&judgement, VERDICT_ABSENT, "Neither side measured it.");
    else if (!current && series->sides[pair->current])
        set_verdict(&judgement, VERDICT_SKIPPED, "The current run skipped it.");
    else if (has_samples(current) && has_samples(reference) &&
             !text_equal(current->metric->unit, reference->metric->unit))
        set_verdict(&judgement, VERDICT_INCOMPARABLE, "The two sides are in units of different dimensions.");
    if (judgement.why)
        set_side_values(criteria, pair, series, &judgement);
    return judgement;
}

/* Makes each failed group of tests absent, and so rowless, if a row within the group shows the failure. */
static void hide_explained_groups(struct column_pair *pair)
{
    const struct series *all = pair->series_table->series.items;
    struct arena scratch = {0};
    struct interner explained = {0};
    VEC(size_t) failed_groups = {0};
    for (size_t i = 0; i < pair->series_table->series.count; i++) {
        const struct measurement *current = all[i].sides[pair->current];
        if (!current || current->status != STATUS_FAIL || pair->judgements[i].why)
            continue;
        const struct texts groups = groups_of_test(&scratch, all[i].test);
        for (size_t j = 0; j < groups.count; j++)
            intern(&scratch, &explained, groups.items[j]);
        if (is_group_failure(all[i].test, current))
            *PUSH(&scratch, &failed_groups) = i;
    }
    for (size_t i = 0; i < failed_groups.count; i++)
        if (intern_find(&explained, all[failed_groups.items[i]].test) >= 0)
            set_verdict(&pair->judgements[failed_groups.items[i]], VERDICT_ABSENT,
                        "The group's tests show its failure.");
    arena_release(&scratch);
}

struct column_pair judge_pair(struct arena *arena, const struct criteria *criteria,
                              const struct series_table *table, size_t current, size_t reference)
{
    struct judgement *judgements = NEW(arena, struct judgement, table->series.count);
    struct column_pair pair = {table, current, reference, judgements, .arena = arena};
    for (size_t i = 0; i < table->series.count; i++)
        judgements[i] = judge_trivial(criteria, &pair, &table->series.items[i]);
    hide_explained_groups(&pair);
    criteria->rule->judge(criteria, &pair);
    return pair;
}
