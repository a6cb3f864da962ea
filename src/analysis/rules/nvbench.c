/* The rule `nvbench`: decides as nvbench_compare.py does. A change of the mean counts if it exceeds the
 * smaller of the two sides' relative standard deviations, however many samples there are. */
#include <math.h>

#include "src/analysis/rules/rule.h"

enum { MIN_SAMPLES = 5 }; /* below this, NVBench states no noise */

/* The sample standard deviation over the mean; NAN if unknown, or from fewer than MIN_SAMPLES samples. */
static double relative_stddev(const struct measurement *side)
{
    const size_t size = measurement_sample_count(side);
    if (size && size < MIN_SAMPLES)
        return NAN;
    const double *values = side->samples.items;
    const double stddev =
        side->statistic ? side->stddev : sqrt(squared_deviations(values, size) / (double)(size - 1));
    const double noise = stddev / fabs(mean_of(values, side->samples.count));
    return isfinite(noise) ? noise : NAN;
}

/* Gives the verdict for two values. The script knows only times, so exact metrics and zeros come first. */
static void judge_values(const struct criteria *criteria, const struct metric *metric,
                         struct judgement *judgement)
{
    const double size = fabs(judgement->change);
    const enum verdict moved = verdict_of_change(metric, judgement->current > judgement->reference);
    const double threshold = criteria_threshold(criteria, metric);
    judgement->limit = metric->exactness == EXACT ? threshold : fmax(threshold, judgement->noise);
    if (size < threshold)
        set_verdict(judgement, VERDICT_UNCHANGED, "The change is below the threshold.");
    else if (size == 0 && (metric->exactness == EXACT || judgement->current == 0))
        set_verdict(judgement, VERDICT_UNCHANGED, "Both sides have the same value.");
    else if (metric->exactness == EXACT)
        set_verdict(judgement, moved, "The metric is exact, so any difference counts.");
    else if (judgement->current == 0)
        set_verdict(judgement, VERDICT_SUSPECT,
                    "The value fell to 0, which more often means a broken benchmark than a gain.");
    else if (isnan(size))
        set_verdict(judgement, VERDICT_UNSURE, "The reference is 0, and NVBench's rule needs a percentage.");
    else if (isnan(judgement->noise))
        set_verdict(
            judgement, VERDICT_UNSURE,
            "Neither side has a standard deviation from five samples or more, which NVBench's rule needs.");
    else if (judgement->noise == 0)
        set_verdict(judgement, VERDICT_UNSURE,
                    "One side has a noise of 0, which NVBench's rule takes for unknown.");
    else if (size <= judgement->noise)
        set_verdict(judgement, VERDICT_UNCHANGED,
                    "The change is within the smaller of the two sides' noises.");
    else
        set_verdict(judgement, moved, "The change exceeds the smaller of the two sides' noises.");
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
        set_side_values(criteria, pair, series, judgement);
        if (judge_failed_or_missing(pair, series, judgement))
            continue;
        judgement->noise = fmin(relative_stddev(current), relative_stddev(reference)); /* skips a NAN */
        judge_values(criteria, current->metric, judgement);
    }
}

const struct rule nvbench_rule = {
    .name = "nvbench", .aggregate = AGGREGATE_MEAN, .threshold = 0, .judge = judge};
