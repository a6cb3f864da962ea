/* Decides as nvbench_compare.py does: a change of the mean counts if it exceeds the smaller of the two
 * sides' relative standard deviations, however many samples there are. */
#include <math.h>

#include "src/analysis/rule.h"

enum { FEWEST_SAMPLES = 5 }; /* below this, NVBench states no noise */

struct ruling {
    enum verdict verdict;
    const char *why;
};

static bool has_value(const struct measurement *side)
{
    return side && side->samples.count;
}

static double value_of(const struct criteria *criteria, const struct measurement *side)
{
    return has_value(side) ? aggregate_of(criteria->aggregate, side->samples.items, side->samples.count)
                           : NAN;
}

/* The sample standard deviation over the mean, or NAN. */
static double noise_of(const struct measurement *side)
{
    const size_t size = measurement_size(side);
    if (size && size < FEWEST_SAMPLES)
        return NAN;
    const double *values = side->samples.items;
    const double stddev =
        side->statistic ? side->stddev : sqrt(squared_deviations(values, size) / (double)(size - 1));
    const double noise = stddev / fabs(mean_of(values, side->samples.count));
    return isfinite(noise) ? noise : NAN;
}

/* The script knows only times. Exact metrics and zeros are dealt with before its own three cases. */
static struct ruling weigh(const struct criteria *criteria, const struct quantity *quantity,
                           const struct judgement *judgement)
{
    const double size = fabs(judgement->change);
    const enum verdict moved = verdict_of_change(quantity, judgement->current > judgement->reference);
    if (size < criteria->threshold)
        return (struct ruling){VERDICT_UNCHANGED, "The change is below the threshold."};
    if (size == 0 && (quantity->exactness == EXACT || judgement->current == 0))
        return (struct ruling){VERDICT_UNCHANGED, "Both sides have the same value."};
    if (quantity->exactness == EXACT)
        return (struct ruling){moved, "The metric is exact, so any difference counts."};
    if (judgement->current == 0)
        return (struct ruling){VERDICT_SUSPECT,
                               "The value fell to 0, which more often means a broken benchmark than a gain."};
    if (isnan(size))
        return (struct ruling){VERDICT_UNSURE, "The reference is 0, and NVBench's rule needs a percentage."};

    if (isnan(judgement->noise))
        return (struct ruling){
            VERDICT_UNSURE,
            "Neither side has a standard deviation from five samples or more, which NVBench's rule needs."};
    if (judgement->noise == 0)
        return (struct ruling){VERDICT_UNSURE,
                               "One side has a noise of 0, which NVBench's rule takes for unknown."};
    if (size <= judgement->noise)
        return (struct ruling){VERDICT_UNCHANGED,
                               "The change is within the smaller of the two sides' noises."};
    return (struct ruling){moved, "The change exceeds the smaller of the two sides' noises."};
}

static struct ruling judge_series(const struct criteria *criteria, const struct measurement *current,
                                  const struct measurement *reference, struct judgement *judgement)
{
    const bool fails = current && current->status == STATUS_FAIL;
    const bool failed = reference && reference->status == STATUS_FAIL;
    judgement->current = value_of(criteria, current);
    judgement->reference = value_of(criteria, reference);
    if (fails)
        return failed ? (struct ruling){VERDICT_FAILING, "It fails on both sides."}
                      : (struct ruling){VERDICT_FAILED, "It fails now and did not before."};
    if (failed && current)
        return (struct ruling){VERDICT_FIXED, "It failed before and passes now."};
    if (!has_value(current))
        return has_value(reference) || failed
                   ? (struct ruling){VERDICT_REMOVED, "The current run has no value for it."}
                   : (struct ruling){VERDICT_ABSENT, "Neither side measured it."};
    if (!has_value(reference))
        return (struct ruling){VERDICT_ADDED, "The reference has no value for it."};

    const double delta = judgement->current - judgement->reference;
    judgement->change = judgement->reference != 0 ? delta / fabs(judgement->reference) : delta == 0 ? 0 : NAN;
    judgement->noise = fmin(noise_of(current), noise_of(reference)); /* the known one, if only one is */
    return weigh(criteria, current->quantity, judgement);
}

static void judge(const struct criteria *criteria, struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->lineup->series.count; i++) {
        const struct series *series = &comparison->lineup->series.items[i];
        struct judgement *judgement = &comparison->judgements[i];
        if (judgement->why)
            continue;
        const struct ruling ruling = judge_series(criteria, comparison_side(series, comparison->current),
                                                  comparison_side(series, comparison->reference), judgement);
        judgement->verdict = ruling.verdict;
        judgement->why = ruling.why;
    }
}

const struct rule nvbench_rule = {
    .name = "nvbench",
    .aggregate = AGGREGATE_MEAN,
    .threshold = 0,
    .judge = judge,
};
