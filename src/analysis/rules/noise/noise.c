/* The noise rule: what needs no statistics is settled here, and the rest by runs or else by samples. */
#include <math.h>
#include <string.h>

#include "src/analysis/rules/noise/candidate.h"
#include "src/analysis/rules/noise/sample_test.h"
#include "src/analysis/rules/noise/series_noise.h"
#include "src/base/text.h"
#include "src/stats/robust.h"

enum { LATE_RUNS = 20 };

static const double rare_excess = 3;   /* widths of a range */
static const double beyond_doubt = 10; /* a factor that no noise explains */

static void judge_exact(const struct criteria *criteria, const struct metric *metric,
                        struct judgement *judgement)
{
    judgement->noise = 0;
    if (passes_threshold(judgement->change, criteria_threshold(criteria, metric)))
        set_verdict(judgement, verdict_of_change(metric, judgement->current > judgement->reference),
                    "The metric is exact, so any change above the threshold counts.");
    else
        set_verdict(judgement, VERDICT_UNCHANGED,
                    judgement->change == 0 ? "Both sides have the same value." : below_threshold);
}

/* The values of the runs before current, oldest first. */
static size_t earlier_values(const struct timeline *timeline, const struct trial *trial, double *values)
{
    size_t count = 0;
    for (size_t i = 0; i < timeline->current.first; i++) {
        values[count] = trial->series->centres[timeline->places[i]];
        count += isnan(values[count]) ? 0 : 1;
    }
    return count;
}

/* How far a value lies outside others without their `trimmed` extremes, in widths of their range. */
static double excess_of(double value, double *others, size_t count, size_t trimmed)
{
    const double low = select_nth(others, count, trimmed),
                 high = select_nth(others, count, count - 1 - trimmed);
    const double excess = fmax(value - high, low - value);
    return excess > 0 ? excess / (high - low) : 0;
}

/* NAN if the earlier runs are too few. A value that they have had, but only once or long ago, is rare. */
static double excess_over_runs(const struct timeline *timeline, const struct trial *trial, bool *is_rare)
{
    struct arena scratch = {0};
    double *values = NEW(&scratch, double, timeline->current.first);
    const size_t count = earlier_values(timeline, trial, values), late = MIN(count, LATE_RUNS);
    const double current = trial->judgement->current;
    *is_rare = late >= LATE_RUNS / 2 && excess_of(current, values + count - late, late, 1) > rare_excess;
    const double excess = count < MIN_RUNS_PER_SIDE ? NAN : excess_of(current, values, count, 0);
    arena_release(&scratch);
    return excess;
}

/* Zero and less have no logarithm, so ranges and ranks must do. */
static void judge_without_ratio(const struct column_pair *pair, const struct timeline *timeline,
                                const struct trial *trial)
{
    struct judgement *judgement = trial->judgement;
    const bool rose = judgement->current > judgement->reference;
    const enum verdict moved = verdict_of_change(trial->series->metric, rose);
    const struct contrast contrast = contrast_of(trial->reference, trial->current, rose ? 1 : -1);
    bool is_rare = false;
    const double excess = excess_over_runs(timeline, trial, &is_rare);
    judgement->noise = sample_spread(judgement->current != 0 ? trial->current : trial->reference);
    if (!trial_passes_threshold(trial))
        set_verdict(judgement, VERDICT_UNCHANGED, below_threshold);
    else if (excess == 0 && !is_rare)
        set_verdict(judgement, VERDICT_UNCHANGED, "It is within the range of the earlier runs.");
    else if (judgement->reference == 0 && text_equal(trial->series->metric->unit, "s"))
        set_verdict(judgement, VERDICT_UNSURE,
                    "The reference took no time: it was broken, or too short for its timer.");
    else if (excess == 0)
        set_verdict(judgement, VERDICT_UNSURE,
                    "It has been there before, but only once or long ago: 1 more run would settle it.");
    else if (excess > 1)
        set_verdict(judgement, moved, "It is far outside the range of the earlier runs.");
    else if (isnan(excess) && contrast.is_known && contrast.dominance == 1)
        set_verdict(judgement, moved,
                    "The samples do not overlap; with no history, that is within-run evidence only.");
    else
        set_verdict(judgement, VERDICT_UNSURE,
                    arena_printf(pair->arena,
                                 "A value of 0 or less has no relative noise: %s would settle it.",
                                 missing_runs_text(pair).text));
}

/* Sizes that overrule the statistics, except for a count that has often been 0 before. */
static void judge_extremes(const struct trial *trial)
{
    struct judgement *judgement = trial->judgement;
    const struct metric *metric = trial->series->metric;
    const double ratio = judgement->current / judgement->reference;
    if (judgement->reference <= 0 || ratio < 0 || !trial_passes_threshold(trial) ||
        judgement->note == back_on_level)
        return;
    const bool is_time = text_equal(metric->unit, "s"), is_vast = fmax(ratio, 1 / ratio) >= beyond_doubt;
    const bool is_dismissed = judgement->verdict == VERDICT_UNCHANGED;
    if (is_suspect(metric, judgement->reference, judgement->current) &&
        (ratio > 0 || is_time || !is_dismissed))
        set_verdict(judgement, VERDICT_SUSPECT,
                    ratio == 0 ? "The value fell to 0, which more often means a broken benchmark than a gain."
                               : "A hundredfold gain more often means a broken benchmark than a real one.");
    else if (is_vast && (judgement->verdict == VERDICT_UNSURE ||
                         (is_dismissed && ratio > 0 && trial->worsening >= log(SUSPECT_FACTOR))))
        trial_call(trial, "No noise explains a change of this size.");
    else
        return;
    judgement->note = NULL;
}

/* The test's code cannot be the cause, though a library or the machine may be. */
static void mark_same_binary(struct arena *arena, const struct trial *trial)
{
    struct judgement *judgement = trial->judgement;
    const char *hash = trial->current->hash;
    if (!trial->series->metric->follows_binary || !hash || !*hash ||
        !text_equal(hash, trial->reference->hash) || !trial_passes_threshold(trial))
        return;
    judgement->note = "same binary";
    if (judgement->verdict == VERDICT_UNCHANGED || judgement->verdict == VERDICT_SUSPECT ||
        trial_is_vast(trial))
        judgement->why = arena_printf(arena, "%.*s; both sides ran the same binary.",
                                      (int)strlen(judgement->why) - 1, judgement->why);
    else
        set_verdict(judgement, VERDICT_UNSURE,
                    "Both sides ran the same binary, so this is noise or a change in its libraries, input or "
                    "machine.");
}

static struct trial trial_of(const struct criteria *criteria, const struct column_pair *pair, size_t index)
{
    const struct series *series = &pair->series_table->series.items[index];
    struct judgement *judgement = &pair->judgements[index];
    const bool has_ratio = judgement->current > 0 && judgement->reference > 0;
    return (struct trial){series,
                          series->sides[pair->current],
                          series->sides[pair->reference],
                          judgement,
                          criteria_threshold(criteria, series->metric),
                          has_ratio ? metric_worse_sign(series->metric) *
                                          (log(judgement->current) - log(judgement->reference))
                                    : NAN};
}

static void judge_metric_group(const struct criteria *criteria, struct column_pair *pair,
                               const struct metric_group *metric_group)
{
    struct arena scratch = {0};
    struct trials all = {NEW(&scratch, struct trial, metric_group->count), 0, metric_group->count};
    struct trials with_ratio = {NEW(&scratch, struct trial, metric_group->count), 0, metric_group->count};
    for (size_t i = 0; i < metric_group->count; i++)
        if (!pair->judgements[metric_group->items[i]].why)
            *PUSH(&scratch, &all) = trial_of(criteria, pair, metric_group->items[i]);
    const struct timeline timeline = all.count ? timeline_of(&scratch, pair) : (struct timeline){0};
    for (size_t i = 0; i < all.count; i++) {
        if (isnan(all.items[i].worsening))
            judge_without_ratio(pair, &timeline, &all.items[i]);
        else
            *PUSH(&scratch, &with_ratio) = all.items[i];
    }
    if (with_ratio.count)
        judge_by_samples(pair, &with_ratio, !judge_by_runs(criteria, pair, &with_ratio));
    for (size_t i = 0; i < all.count; i++) {
        judge_extremes(&all.items[i]);
        mark_same_binary(pair->arena, &all.items[i]);
    }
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
        if (!judge_presence(pair, series, judgement) && series->metric->exactness == EXACT)
            judge_exact(criteria, series->metric, judgement);
    }
    struct arena scratch = {0};
    const struct metric_groups metric_groups = series_table_metric_groups(&scratch, pair->series_table);
    for (size_t i = 0; i < metric_groups.count; i++)
        judge_metric_group(criteria, pair, &metric_groups.items[i]);
    arena_release(&scratch);
}

const struct rule noise_rule = {
    .name = "noise",
    .aggregate = AGGREGATE_MEDIAN,
    .threshold = 0.02,
    .exact_threshold = 0.001,
    .judge = judge,
};
