/* Decides as nvbench_compare.py does: a change of the mean counts if it exceeds the smaller of the two
 * sides' relative standard deviations, however many samples there are. */
#include <math.h>

#include "src/analysis/rules/rule.h"

enum { MIN_SAMPLES = 5 }; /* below this, NVBench states no noise */

struct ruling {
    enum verdict verdict;
    const char *why;
};

/* The sample standard deviation over the mean, or NAN. */
static double noise_of(const struct measurement *side)
{
    const size_t size = measurement_size(side);
    if (size && size < MIN_SAMPLES)
        return NAN;
    const double *values = side->samples.items;
    const double stddev =
        side->statistic ? side->stddev : sqrt(squared_deviations(values, size) / (double)(size - 1));
    const double noise = stddev / fabs(mean_of(values, side->samples.count));
    return isfinite(noise) ? noise : NAN;
}

/* The script knows only times. Exact metrics and zeros are dealt with before its own three cases. */
static struct ruling weigh(const struct criteria *criteria, const struct metric *metric,
                           const struct judgement *judgement)
{
    const double size = fabs(judgement->change);
    const enum verdict moved = verdict_of_change(metric, judgement->current > judgement->reference);
    if (size < criteria_threshold(criteria, metric))
        return (struct ruling){VERDICT_UNCHANGED, "The change is below the threshold."};
    if (size == 0 && (metric->exactness == EXACT || judgement->current == 0))
        return (struct ruling){VERDICT_UNCHANGED, "Both sides have the same value."};
    if (metric->exactness == EXACT)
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

static void judge(const struct criteria *criteria, struct column_pair *pair)
{
    for (size_t i = 0; i < pair->series_table->series.count; i++) {
        const struct series *series = &pair->series_table->series.items[i];
        const struct measurement *current = comparison_side(series, pair->current);
        const struct measurement *reference = comparison_side(series, pair->reference);
        struct judgement *judgement = &pair->judgements[i];
        if (judgement->why)
            continue;
        judgement->current = side_value(criteria, current);
        judgement->reference = side_value(criteria, reference);
        if (judge_presence(pair, series, judgement))
            continue;
        judgement->noise = fmin(noise_of(current), noise_of(reference)); /* the known one, if only one is */
        const struct ruling ruling = weigh(criteria, current->metric, judgement);
        set_verdict(judgement, ruling.verdict, ruling.why);
    }
}

const struct rule nvbench_rule = {
    .name = "nvbench",
    .aggregate = AGGREGATE_MEAN,
    .threshold = 0,
    .judge = judge,
};
