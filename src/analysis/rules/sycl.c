/* The rules `sycl` and `sycl-ewma`: decide as compare.py of Intel's SYCL benchmarks does. The current value
 * is compared with an average of the earlier runs, by a fixed threshold and with no regard for noise. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "src/analysis/rules/rule.h"

extern const struct rule sycl_ewma_rule;

static const double smoothing_factor = 0.15; /* the weight of the newest run in the moving average */

/* What the current value is compared with. */
struct reference_kind {
    double (*average)(const double *values, size_t count);
    const char *beyond, *within; /* the reasons for a verdict */
};

#define REASONS(reference)                                                      \
    "Rounded to whole percent, it is beyond the threshold from " reference ".", \
        "Rounded to whole percent, it is within the threshold of " reference "."

static double exponential_moving_average(const double *values, size_t count)
{
    double average = values[0];
    for (size_t i = 1; i < count; i++)
        average = smoothing_factor * values[i] + (1 - smoothing_factor) * average;
    return average;
}

static const struct reference_kind by_median = {median_of, REASONS("the median of the earlier runs")};
static const struct reference_kind by_moving_average = {exponential_moving_average,
                                                        REASONS("the earlier runs' moving average")};
static const struct reference_kind by_reference = {NULL, REASONS("the reference")};

/* How many recent runs are averaged in place of the reference: all runs before current if the reference is
 * the point just before current, and otherwise none. */
static size_t history_length(const struct column_pair *pair)
{
    const struct series_table *table = pair->series_table;
    const struct run_set current = table->run_sets[pair->current],
                         reference = table->run_sets[pair->reference];
    if (!current.order || !run_sets_equal(current, table->run_sets[0]) || run_set_point_index(current) == 0 ||
        !run_sets_equal(reference, machine_point(current.order->machine, run_set_point_index(current) - 1)))
        return 0;
    return series_table_centres_before(table, current);
}

/* Goes through decimal text, so as to round as Python's round() does; round(100 x) / 100 does not. */
static double round_to_hundredths(double value)
{
    char text[32];
    if (!(fabs(value) < 1e15))
        return value;
    snprintf(text, sizeof text, "%.2f", value);
    return strtod(text, NULL);
}

/* The largest change, in the row's direction, that rounds to no more than the threshold. Where higher is
 * better, the script divides by the current value, so a rise may be larger than a fall. */
static double limit_of_change(double threshold, const struct metric *metric,
                              const struct judgement *judgement)
{
    const double nearest = round(100 * threshold);
    const double delta = (nearest + (nearest / 100 > threshold ? -0.5 : 0.5)) / 100;
    if (metric->better != BETTER_HIGHER)
        return delta;
    const double ratio = judgement->current / judgement->reference;
    if (ratio >= 0 && ratio < 1)
        return delta / (1 + delta);
    return delta < 1 ? delta / (1 - delta) : INFINITY;
}

static void judge_values(const struct criteria *criteria, const struct reference_kind *kind,
                         const struct metric *metric, struct judgement *judgement)
{
    const double now = judgement->current, before = judgement->reference;
    const double threshold = criteria_threshold(criteria, metric);
    judgement->limit = limit_of_change(threshold, metric, judgement);
    if (now == before) {
        set_verdict(judgement, VERDICT_UNCHANGED, kind->within);
    } else if (now == 0) {
        set_verdict(judgement, VERDICT_SUSPECT,
                    "The value fell to 0, which more often means a broken benchmark than a gain.");
    } else if (before == 0) {
        set_verdict(judgement, verdict_of_change(metric, now > 0), "It was 0, so any other value counts.");
    } else {
        const double delta = 1 - (metric->better == BETTER_HIGHER ? before / now : now / before);
        if (fabs(round_to_hundredths(delta)) > threshold)
            set_verdict(judgement, verdict_of_change(metric, now > before), kind->beyond);
        else
            set_verdict(judgement, VERDICT_UNCHANGED, kind->within);
    }
    if (judgement->verdict == VERDICT_UNCHANGED) /* exactly at the limit, rounding error decides */
        judgement->limit = fmax(judgement->limit, fabs(judgement->change));
}

static void judge(const struct criteria *criteria, struct column_pair *pair)
{
    const struct reference_kind *kind = criteria->rule == &sycl_ewma_rule ? &by_moving_average : &by_median;
    struct arena arena = {0};
    const size_t length = history_length(pair);
    /* The average of one run is the reference's median, for which side_value() may have to take the mean. */
    const bool is_reference_median = length == 1 && criteria->aggregate == AGGREGATE_MEDIAN;
    double *history = NEW(&arena, double, length);
    for (size_t i = 0; i < pair->series_table->series.count; i++) {
        const struct series *series = &pair->series_table->series.items[i];
        struct judgement *judgement = &pair->judgements[i];
        if (judgement->why)
            continue;
        size_t count = 0;
        for (size_t run = 0; run < length; run++)
            if (!isnan(series->centres[run]))
                history[count++] = series->centres[run];
        set_side_values(criteria, pair, series, judgement);
        if (count && !is_reference_median)
            judgement->reference = kind->average(history, count);
        if (!judge_failed_or_missing(pair, series, judgement))
            judge_values(criteria, count ? kind : &by_reference, series->metric, judgement);
    }
    arena_release(&arena);
}

const struct rule sycl_rule = {.name = "sycl",
                               .aggregate = AGGREGATE_MEDIAN,
                               .threshold = 0.05,
                               .exact_threshold = 0.05,
                               .judge = judge};

const struct rule sycl_ewma_rule = {.name = "sycl-ewma",
                                    .aggregate = AGGREGATE_MEDIAN,
                                    .threshold = 0.05,
                                    .exact_threshold = 0.05,
                                    .judge = judge};
