#include "src/analysis/rule.h"

#include <math.h>

#include "src/base/text.h"

extern const struct rule lnt_rule, nvbench_rule, sycl_rule, sycl_ewma_rule;

const struct rule *const rules[] = {&lnt_rule, &nvbench_rule, &sycl_rule, &sycl_ewma_rule, NULL};

struct criteria rule_defaults(const struct rule *rule)
{
    return (struct criteria){rule, rule->aggregate, rule->threshold};
}

const struct measurement *comparison_side(const struct series *series, size_t pick)
{
    const struct measurement *side = series->sides[pick];
    return side && side->status != STATUS_SKIP ? side : NULL;
}

enum verdict verdict_of_change(const struct quantity *quantity, bool rose)
{
    if (quantity->better == BETTER_UNKNOWN)
        return VERDICT_CHANGED;
    return rose == (quantity->better == BETTER_HIGHER) ? VERDICT_IMPROVED : VERDICT_REGRESSED;
}

static bool has_samples(const struct measurement *side)
{
    return side && side->samples.count;
}

static double side_value(const struct criteria *criteria, const struct measurement *side)
{
    return side ? aggregate_of(criteria->aggregate, side->samples.items, side->samples.count) : NAN;
}

/* Settles what is the same under every rule, and leaves the rest without a `why`. */
static struct judgement prejudge(const struct criteria *criteria, const struct comparison *comparison,
                                 const struct series *series)
{
    const struct measurement *current = comparison_side(series, comparison->current);
    const struct measurement *reference = comparison_side(series, comparison->reference);
    struct judgement judgement = {VERDICT_ABSENT, NAN, NAN, NAN, NAN, NULL};
    if (!current && series->sides[comparison->current]) {
        judgement.verdict = VERDICT_SKIPPED;
        judgement.why = "The current run skipped it.";
    } else if (!current && !reference) {
        judgement.why = "Neither side measured it.";
    } else if (has_samples(current) && has_samples(reference) &&
               !text_equal(current->quantity->unit, reference->quantity->unit)) {
        judgement.verdict = VERDICT_INCOMPARABLE;
        judgement.why = "The two sides are in units of different dimensions.";
    }
    if (judgement.why) {
        judgement.current = side_value(criteria, current);
        judgement.reference = side_value(criteria, reference);
    }
    return judgement;
}

struct comparison compare_picks(struct arena *arena, const struct criteria *criteria,
                                const struct lineup *lineup, size_t current, size_t reference)
{
    struct comparison comparison = {lineup, current, reference,
                                    NEW(arena, struct judgement, lineup->series.count)};
    for (size_t i = 0; i < lineup->series.count; i++)
        comparison.judgements[i] = prejudge(criteria, &comparison, &lineup->series.items[i]);
    criteria->rule->judge(criteria, &comparison);
    return comparison;
}
