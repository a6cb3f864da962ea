/* The default rule, `noise`. Exact series and values without a ratio are judged here; the others by their
 * earlier runs (by_runs.c), or else by their samples (by_samples.c). */
#include <math.h>
#include <string.h>

#include "src/analysis/rules/noise/sample_test.h"
#include "src/base/text.h"
#include "src/stats/robust.h"

enum { RECENT_RUNS = 20 };

static const double rare_excess = 3;        /* see excess_over_range() */
static const double conclusive_factor = 10; /* no noise explains a change by this factor */

static void judge_exact(const struct criteria *criteria, const struct metric *metric,
                        struct judgement *judgement)
{
    judgement->noise = 0;
    if (passes_threshold(judgement->change, criteria_threshold(criteria, metric)))
        set_verdict(judgement, verdict_of_change(metric, judgement->current > judgement->reference),
                    "The metric is exact, so any change above the threshold counts.");
    else
        set_verdict(judgement, VERDICT_UNCHANGED,
                    judgement->change == 0 ? "Both sides have the same value." : below_threshold_reason);
}

/* How far a value lies outside the range of `others`, in widths of that range; 0 if inside. The range leaves
 * out `trimmed` values at each end. Reorders `others`. */
static double excess_over_range(double value, double *others, size_t count, size_t trimmed)
{
    const double low = select_nth(others, count, trimmed);
    const double high = select_nth(others, count, count - 1 - trimmed);
    const double excess = fmax(value - high, low - value);
    return excess > 0 ? excess / (high - low) : 0;
}

/* The excess of current over the range of the earlier runs; NAN if they are too few. Sets `is_rare` if there
 * are enough recent runs, and they came near the current value once at most. */
static double excess_over_earlier_runs(const struct run_window *window, const struct candidate *candidate,
                                       bool *is_rare)
{
    struct arena scratch = {0};
    double *values = NEW(&scratch, double, window->current.first);
    size_t count = 0;
    for (size_t i = 0; i < window->current.first; i++) {
        values[count] = candidate->series->centres[window->run_indexes[i]];
        count += isnan(values[count]) ? 0 : 1;
    }
    const size_t recent = MIN(count, RECENT_RUNS);
    const double current = candidate->judgement->current;
    *is_rare = recent >= RECENT_RUNS / 2 &&
               excess_over_range(current, values + count - recent, recent, 1) > rare_excess;
    const double excess = count < MIN_RUNS_PER_SIDE ? NAN : excess_over_range(current, values, count, 0);
    arena_release(&scratch);
    return excess;
}

/* Judges a candidate with a value of 0 or less, which has no logarithm, by ranges and ranks. */
static void judge_without_ratio(const struct column_pair *pair, const struct run_window *window,
                                const struct candidate *candidate)
{
    struct judgement *judgement = candidate->judgement;
    const bool rose = judgement->current > judgement->reference;
    const enum verdict moved = verdict_of_change(candidate->series->metric, rose);
    const struct sample_test samples = test_samples(candidate);
    bool is_rare = false;
    const double excess = excess_over_earlier_runs(window, candidate, &is_rare);
    judgement->noise = sample_spread(judgement->current != 0 ? candidate->current : candidate->reference);
    if (!candidate->passes_threshold)
        set_verdict(judgement, VERDICT_UNCHANGED, below_threshold_reason);
    else if (excess == 0 && !is_rare)
        set_verdict(judgement, VERDICT_UNCHANGED, "It is within the range of the earlier runs.");
    else if (judgement->reference == 0 && text_equal(candidate->series->metric->unit, "s"))
        set_verdict(judgement, VERDICT_UNSURE,
                    "The reference took no time: it was broken, or too short for its timer.");
    else if (excess == 0)
        set_verdict(judgement, VERDICT_UNSURE,
                    "It has been there before, but only once or long ago: 1 more run would settle it.");
    else if (excess > 1)
        set_verdict(judgement, moved, "It is far outside the range of the earlier runs.");
    else if (isnan(excess) && samples.are_enough && samples.dominance == 1)
        set_verdict(judgement, moved,
                    "The samples do not overlap; with no history, that is within-run evidence only.");
    else
        set_verdict(judgement, VERDICT_UNSURE,
                    arena_printf(pair->arena,
                                 "A value of 0 or less has no relative noise: %s would settle it.",
                                 missing_runs_text(pair).text));
}

/* Overrides the verdict by size alone, and then clears its note. A hundredfold gain is suspect, except in a
 * count that has often been 0 before. A tenfold change is never unsure, and a hundredfold loss never
 * unchanged. A return from an odd reference is left alone. */
static void override_extreme_change(const struct candidate *candidate)
{
    struct judgement *judgement = candidate->judgement;
    const struct metric *metric = candidate->series->metric;
    const double ratio = judgement->current / judgement->reference;
    if (judgement->reference <= 0 || ratio < 0 || !candidate->passes_threshold ||
        judgement->note == odd_reference_note)
        return;
    const bool is_time = text_equal(metric->unit, "s");
    const bool is_tenfold = fmax(ratio, 1 / ratio) >= conclusive_factor;
    const bool is_unchanged = judgement->verdict == VERDICT_UNCHANGED;
    if (is_suspect(metric, judgement->reference, judgement->current) &&
        (ratio > 0 || is_time || !is_unchanged))
        set_verdict(judgement, VERDICT_SUSPECT,
                    ratio == 0 ? "The value fell to 0, which more often means a broken benchmark than a gain."
                               : "A hundredfold gain more often means a broken benchmark than a real one.");
    else if (is_tenfold && (judgement->verdict == VERDICT_UNSURE ||
                            (is_unchanged && ratio > 0 && candidate->worsening >= log(SUSPECT_FACTOR))))
        flag_change(candidate, "No noise explains a change of this size.");
    else
        return;
    judgement->note = NULL;
}

/* If a change passes the threshold although both sides ran the same binary, notes that, and makes the verdict
 * unsure unless it is unchanged, suspect or twofold. Only for metrics that follow the binary. */
static void mark_same_binary(struct arena *arena, const struct candidate *candidate)
{
    struct judgement *judgement = candidate->judgement;
    const char *hash = candidate->current->hash;
    if (!candidate->series->metric->follows_binary || !hash || !*hash ||
        !text_equal(hash, candidate->reference->hash) || !candidate->passes_threshold)
        return;
    judgement->note = "same binary";
    if (judgement->verdict == VERDICT_UNCHANGED || judgement->verdict == VERDICT_SUSPECT ||
        candidate->is_twofold)
        judgement->why = arena_printf(arena, "%.*s; both sides ran the same binary.",
                                      (int)strlen(judgement->why) - 1, judgement->why);
    else
        set_verdict(judgement, VERDICT_UNSURE,
                    "Both sides ran the same binary, so this is noise or a change in its libraries, input or "
                    "machine.");
}

static struct candidate make_candidate(const struct criteria *criteria, const struct column_pair *pair,
                                       size_t index)
{
    const struct series *series = &pair->series_table->series.items[index];
    struct judgement *judgement = &pair->judgements[index];
    const double threshold = criteria_threshold(criteria, series->metric);
    double worsening = NAN;
    if (judgement->current > 0 && judgement->reference > 0)
        worsening = metric_worse_sign(series->metric) * (log(judgement->current) - log(judgement->reference));
    return (struct candidate){series,
                              series->sides[pair->current],
                              series->sides[pair->reference],
                              judgement,
                              threshold,
                              worsening,
                              .passes_threshold = passes_threshold(judgement->change, threshold),
                              .is_twofold = fabs(worsening) >= M_LN2};
}

static void apply_overrides(struct arena *arena, const struct candidate *candidate)
{
    override_extreme_change(candidate);
    mark_same_binary(arena, candidate);
}

/* Series with a positive value on both sides are judged together, and the others one by one. */
static void judge_metric_group(const struct criteria *criteria, struct column_pair *pair,
                               const struct metric_group *group)
{
    struct arena scratch = {0};
    struct candidates positive = {criteria, pair, .items = NEW(&scratch, struct candidate, group->count)};
    double min_threshold = INFINITY;
    for (size_t i = 0, unjudged = 0; i < group->count; i++) {
        if (pair->judgements[group->items[i]].why)
            continue;
        if (!unjudged++)
            positive.window = select_run_window(&scratch, pair);
        const struct candidate candidate = make_candidate(criteria, pair, group->items[i]);
        if (isnan(candidate.worsening)) {
            judge_without_ratio(pair, &positive.window, &candidate);
            apply_overrides(pair->arena, &candidate);
        } else {
            positive.items[positive.count++] = candidate;
            min_threshold = fmin(min_threshold, candidate.threshold);
        }
    }
    positive.log_threshold = log1p(min_threshold);
    if (positive.count)
        judge_by_samples(&positive, !judge_by_runs(&positive));
    for (size_t i = 0; i < positive.count; i++)
        apply_overrides(pair->arena, &positive.items[i]);
    arena_release(&scratch);
}

static void judge(const struct criteria *criteria, struct column_pair *pair)
{
    for (size_t i = 0; i < pair->series_table->series.count; i++) {
        const struct series *series = &pair->series_table->series.items[i];
        struct judgement *judgement = &pair->judgements[i];
        if (judgement->why)
            continue;
        judgement->current = side_value(criteria, comparison_side(series, pair->current));
        judgement->reference = side_value(criteria, comparison_side(series, pair->reference));
        if (!judge_failed_or_missing(pair, series, judgement) && series->metric->exactness == EXACT)
            judge_exact(criteria, series->metric, judgement);
    }
    struct arena scratch = {0};
    const struct metric_groups groups = series_table_metric_groups(&scratch, pair->series_table);
    for (size_t i = 0; i < groups.count; i++)
        judge_metric_group(criteria, pair, &groups.items[i]);
    arena_release(&scratch);
}

const struct rule noise_rule = {.name = "noise",
                                .aggregate = AGGREGATE_MEDIAN,
                                .threshold = 0.02,
                                .exact_threshold = 0.001,
                                .judge = judge};
