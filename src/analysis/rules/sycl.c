/* Decides as compare.py of Intel's SYCL benchmarks does: the current value against an average of the
 * earlier runs, with a fixed threshold and no regard for noise. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "src/analysis/rules/rule.h"

static const double newest_weight = 0.15;

/* What the current value is held against. */
struct standard {
    double (*average)(const double *values, size_t count);
    const char *beyond, *within; /* the reasons for a verdict */
};

#define REASONS(reference)                                                      \
    "Rounded to whole percent, it is beyond the threshold from " reference ".", \
        "Rounded to whole percent, it is within the threshold of " reference "."

static double moving_average(const double *values, size_t count)
{
    double average = values[0];
    for (size_t i = 1; i < count; i++)
        average = newest_weight * values[i] + (1 - newest_weight) * average;
    return average;
}

static const struct standard by_median = {median_of, REASONS("the median of the earlier runs")};
static const struct standard by_moving_average = {moving_average,
                                                  REASONS("the earlier runs' moving average")};
static const struct standard by_reference = {NULL, REASONS("the reference")};

/* How many of the recent runs stand in for the reference: those before current if the reference is
 * the stop just before it, else none. */
static size_t history_length(const struct column_pair *pair)
{
    const struct series_table *series_table = pair->series_table;
    const struct run_set current = series_table->run_sets[pair->current];
    if (!current.order || !run_sets_equal(current, series_table->run_sets[0]) ||
        run_set_point(current) == 0 ||
        !run_sets_equal(series_table->run_sets[pair->reference],
                        machine_point(current.order->machine, run_set_point(current) - 1)))
        return 0;
    const struct run_entry *end = run_set_runs(current).first;
    return end > series_table->recent.first ? (size_t)(end - series_table->recent.first) : 0;
}

/* Through decimal text, which rounds as Python's round() does; round(100 x) / 100 does not. */
static double round_to_hundredths(double value)
{
    char text[32];
    if (!(fabs(value) < 1e15))
        return value;
    snprintf(text, sizeof text, "%.2f", value);
    return strtod(text, NULL);
}

static void judge_values(const struct criteria *criteria, const struct standard *standard,
                         const struct metric *metric, struct judgement *judgement)
{
    const double now = judgement->current, before = judgement->reference;

    if (now == before) {
        set_verdict(judgement, VERDICT_UNCHANGED, standard->within);
    } else if (now == 0) {
        set_verdict(judgement, VERDICT_SUSPECT,
                    "The value fell to 0, which more often means a broken benchmark than a gain.");
    } else if (before == 0) {
        set_verdict(judgement, verdict_of_change(metric, now > 0), "It was 0, so any other value counts.");
    } else {
        const double delta = 1 - (metric->better == BETTER_HIGHER ? before / now : now / before);
        if (fabs(round_to_hundredths(delta)) > criteria_threshold(criteria, metric))
            set_verdict(judgement, verdict_of_change(metric, now > before), standard->beyond);
        else
            set_verdict(judgement, VERDICT_UNCHANGED, standard->within);
    }
}

static void judge(const struct criteria *criteria, struct column_pair *pair, const struct standard *standard)
{
    struct arena arena = {0};
    const size_t length = history_length(pair);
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
        const struct measurement *current = comparison_side(series, pair->current);
        const struct measurement *reference = comparison_side(series, pair->reference);
        judgement->current = side_value(criteria, current);
        judgement->reference = count ? standard->average(history, count) : side_value(criteria, reference);
        if (!judge_presence(pair, series, judgement))
            judge_values(criteria, count ? standard : &by_reference, series->metric, judgement);
    }
    arena_release(&arena);
}

static void judge_by_median(const struct criteria *criteria, struct column_pair *pair)
{
    judge(criteria, pair, &by_median);
}

static void judge_by_moving_average(const struct criteria *criteria, struct column_pair *pair)
{
    judge(criteria, pair, &by_moving_average);
}

const struct rule sycl_rule = {
    .name = "sycl",
    .aggregate = AGGREGATE_MEDIAN,
    .threshold = 0.05,
    .exact_threshold = 0.05,
    .judge = judge_by_median,
};

const struct rule sycl_ewma_rule = {
    .name = "sycl-ewma",
    .aggregate = AGGREGATE_MEDIAN,
    .threshold = 0.05,
    .exact_threshold = 0.05,
    .judge = judge_by_moving_average,
};
