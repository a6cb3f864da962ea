/* The default rule, `noise`, which benchtop-verdicts(7) explains. Exact series are judged here. The others
 * are held against their own noise (by_runs.c, or else by_samples.c), and then against what chance does to
 * the whole table (history_bar.c, or else gains_bar.c). */
#include <math.h>
#include <string.h>

#include "src/analysis/reason.h"
#include "src/analysis/rules/noise/candidate.h"
#include "src/base/intern.h"
#include "src/base/parallel.h"
#include "src/base/text.h"
#include "src/stats/levels.h"
#include "src/stats/run_effect.h"

enum { MIN_PARALLEL_SERIES = 2000 }; /* fewer are judged sooner than a helper thread wakes */

static void judge_exact(const struct criteria *criteria, const struct metric *metric,
                        struct judgement *judgement)
{
    judgement->noise = 0;
    judgement->limit = criteria_threshold(criteria, metric);
    if (passes_threshold(judgement->change, judgement->limit))
        set_verdict(judgement, verdict_of_change(metric, judgement->current > judgement->reference),
                    "The metric is exact, so any change above the threshold counts.");
    else
        set_verdict(judgement, VERDICT_UNCHANGED,
                    judgement->change == 0 ? "Both sides have the same value." : below_threshold_reason);
}

/* Overrides the verdict by size alone. A hundredfold gain is suspect, except in a count that has often been 0
 * before. A tenfold change is never unsure, nor a fall to 0 only likely. A return from an odd reference is
 * left alone. */
static void override_extreme_change(const struct candidate *candidate)
{
    struct judgement *judgement = candidate->judgement;
    const struct metric *metric = candidate->series->metric;
    const double ratio = judgement->current / judgement->reference;
    if (judgement->reference <= 0 || ratio < 0 || fmax(ratio, 1 / ratio) < CONCLUSIVE_RATIO ||
        judgement->why == below_threshold_reason || judgement->note == odd_reference_note)
        return;
    if (is_suspect(metric, judgement->reference, judgement->current) &&
        (ratio > 0 || text_equal(metric->unit, "s") || judgement->verdict != VERDICT_UNCHANGED))
        set_verdict(judgement, VERDICT_SUSPECT,
                    ratio == 0 ? "The value fell to 0, which more often means a broken benchmark than a gain."
                               : "A hundredfold gain more often means a broken benchmark than a real one.");
    else if (judgement->verdict == VERDICT_UNSURE || (judgement->verdict == VERDICT_LIKELY && ratio == 0))
        set_verdict(judgement, verdict_of_change(metric, ratio > 1), "No noise explains a tenfold change.");
    else
        return;
    judgement->note = NULL;
    judgement->is_shifted = judgement->is_shifted && judgement->verdict == VERDICT_SUSPECT;
}

/* If a change passes the threshold although both sides ran the same binary, notes that, and makes the verdict
 * unsure unless it is unchanged, suspect or twofold. Only for metrics that follow the binary. */
static void mark_same_binary(struct arena *arena, const struct candidate *candidate)
{
    struct judgement *judgement = candidate->judgement;
    const char *hash = candidate->current->hash;
    if (!candidate->series->metric->follows_binary || !hash || !*hash ||
        !text_equal(hash, candidate->reference->hash) || judgement->why == below_threshold_reason)
        return;
    judgement->note = same_binary_note;
    if (judgement->verdict != VERDICT_UNCHANGED && judgement->verdict != VERDICT_SUSPECT &&
        !(fabs(candidate->worsening) >= M_LN2)) {
        set_verdict(judgement, VERDICT_UNSURE,
                    "Both sides ran the same binary, so this is noise or a change in its libraries, input or "
                    "machine.");
        return;
    }
    const char *reason = judgement_reason(arena, judgement);
    set_verdict(
        judgement, judgement->verdict,
        arena_printf(arena, "%.*s; both sides ran the same binary.", (int)strlen(reason) - 1, reason));
}

static void apply_overrides(struct arena *arena, const struct candidate *candidate)
{
    override_extreme_change(candidate);
    mark_same_binary(arena, candidate);
}

/* Sets `current_runs` and `unrepeated`. */
static void count_current_runs(const struct run_window *window, struct candidate *candidate)
{
    candidate->current_runs = 1;
    if (window->ranges.current.end - window->ranges.current.first < 2)
        return;
    struct arena scratch = {0};
    struct segment runs = {NEW(&scratch, double, window->ranges.current.end - window->ranges.current.first),
                           0};
    for (size_t i = window->ranges.current.first; i < window->ranges.current.end; i++)
        if (candidate->series->centres[window->run_indexes[i]] > 0)
            runs.values[runs.count++] = log(candidate->series->centres[window->run_indexes[i]]);
    candidate->current_runs = runs.count;
    candidate->unrepeated = unrepeated_part(runs, candidate->judgement->change > 0 ? 1 : -1);
    arena_release(&scratch);
}

/* A threshold as the sizes of a rise and of a fall. A fall by a percentage is the larger ratio. */
struct threshold_sizes {
    double fraction;
    double sizes[2]; /* this and the next are indexed by whether the value fell */
    double min_noises[2];
};

static struct threshold_sizes sizes_of_threshold(double fraction)
{
    struct threshold_sizes threshold = {
        fraction, .sizes = {log1p(fraction), fraction < 1 ? -log1p(-fraction) : INFINITY}};
    for (size_t i = 0; i < COUNT_OF(threshold.sizes); i++)
        threshold.min_noises[i] = minimums_for_threshold(expm1(threshold.sizes[i])).noise;
    return threshold;
}

static struct candidate make_candidate(const struct candidates *candidates, size_t index,
                                       const struct threshold_sizes *threshold)
{
    const struct column_pair *pair = candidates->pair;
    const struct series *series = &pair->series_table->series.items[index];
    struct judgement *judgement = &pair->judgements[index];
    const bool has_ratio = judgement->current > 0 && judgement->reference > 0;
    const bool fell = has_ratio & (judgement->change < 0);
    struct candidate candidate = {
        series,          series->sides[pair->current], series->sides[pair->reference],
        judgement,       threshold->sizes[fell],       threshold->min_noises[fell],
        .worsening = NAN};
    if (has_ratio)
        candidate.worsening =
            metric_worse_sign(series->metric) * (log(judgement->current) - log(judgement->reference));
    count_current_runs(&candidates->window, &candidate);
    return candidate;
}

static double median_worsening(struct arena *scratch, const struct candidates *candidates)
{
    double *worsenings = NEW(scratch, double, candidates->count);
    for (size_t i = 0; i < candidates->count; i++)
        worsenings[i] = candidates->items[i].worsening;
    const double median = run_effect(worsenings, candidates->count);
    return isnan(median) ? 0 : median;
}

static void judge_candidates(struct arena *scratch, struct candidates *candidates)
{
    candidates->median_worsening = median_worsening(scratch, candidates);
    judge_by_runs(candidates);
    judge_by_samples(candidates);
    attribute_to_shift(candidates);
    for (size_t i = 0; i < candidates->count; i++) {
        write_judgement(&candidates->items[i]);
        apply_overrides(candidates->pair->arena, &candidates->items[i]);
    }
    report_shift(candidates);
}

/* The work for one metric. Metrics are judged at once, so each has a copy of the pair with its own arena. */
struct metric_job {
    const struct criteria *criteria;
    const struct metric_group *group;
    struct candidates candidates;
    struct column_pair pair;
    struct arena arena;
};

/* Series with a positive value on both sides are judged together, and the others one by one. */
static void judge_metric(void *jobs, size_t index)
{
    struct metric_job *job = (struct metric_job *)jobs + index;
    struct candidates *candidates = &job->candidates;
    struct arena scratch = {0};
    job->pair.arena = &job->arena;
    candidates->pair = &job->pair;
    candidates->items = NEW(&scratch, struct candidate, job->group->count);
    struct threshold_sizes threshold = {.fraction = NAN}; /* most series have that of the series before */
    for (size_t i = 0; i < job->group->count; i++) {
        const size_t series = job->group->items[i];
        if (job->pair.judgements[series].why)
            continue;
        const double fraction =
            criteria_threshold(job->criteria, job->pair.series_table->series.items[series].metric);
        if (fraction != threshold.fraction)
            threshold = sizes_of_threshold(fraction);
        const struct candidate candidate = make_candidate(candidates, series, &threshold);
        if (isnan(candidate.worsening)) {
            judge_without_ratio(candidates, &candidate);
            apply_overrides(&job->arena, &candidate);
        } else {
            candidates->items[candidates->count++] = candidate;
            candidates->threshold = MIN(candidates->threshold, candidate.threshold);
            candidates->min_noise = MIN(candidates->min_noise, candidate.min_noise);
        }
    }
    if (candidates->count)
        judge_candidates(&scratch, candidates);
    arena_release(&scratch);
}

/* Counts the machine's metrics, and not the table's, so that selecting a metric changes no verdict. */
static double count_gated_metrics(struct arena *scratch, const struct machine *machine)
{
    struct interner names = {0};
    for (const struct metric *metric = machine->metrics; metric < machine->metrics + machine->metric_count;
         metric++)
        if (metric->exactness != EXACT && metric->importance != IMPORTANCE_MINOR && !metric->is_muted &&
            metric->better != BETTER_UNKNOWN)
            intern(scratch, &names, metric->name);
    return (double)MAX(names.keys.count, 1);
}

static void judge_measured(const struct criteria *criteria, struct column_pair *pair)
{
    const struct series_table *table = pair->series_table;
    struct arena scratch = {0};
    const struct candidates none = {.window = select_run_window(&scratch, pair),
                                    .threshold = INFINITY,
                                    .min_noise = INFINITY,
                                    .metric_count =
                                        count_gated_metrics(&scratch, table->run_sets->order->machine),
                                    .shift.noise = NAN};
    const struct metric_groups groups = series_table_metric_groups(&scratch, table);
    struct metric_job *jobs = NEW(&scratch, struct metric_job, groups.count);
    for (size_t i = 0; i < groups.count; i++)
        jobs[i] = (struct metric_job){criteria, &groups.items[i], none, .pair = *pair};
    if (table->series.count >= MIN_PARALLEL_SERIES)
        parallel_for(groups.count, judge_metric, jobs);
    else
        for (size_t i = 0; i < groups.count; i++)
            judge_metric(jobs, i);
    for (size_t i = 0; i < groups.count; i++) {
        arena_adopt(pair->arena, &jobs[i].arena);
        if (jobs[i].pair.shifts.count)
            *PUSH(pair->arena, &pair->shifts) = *jobs[i].pair.shifts.items;
    }
    arena_release(&scratch);
}

static void judge(const struct criteria *criteria, struct column_pair *pair)
{
    const struct series_table *table = pair->series_table;
    size_t unjudged = 0;
    for (size_t i = 0; i < table->series.count; i++) {
        const struct series *series = &table->series.items[i];
        struct judgement *judgement = &pair->judgements[i];
        if (judgement->why)
            continue;
        set_side_values(criteria, pair, series, judgement);
        if (!judge_failed_or_missing(pair, series, judgement) && series->metric->exactness == EXACT)
            judge_exact(criteria, series->metric, judgement);
        unjudged += !judgement->why;
    }
    if (unjudged)
        judge_measured(criteria, pair);
}

const struct rule noise_rule = {.name = "noise",
                                .aggregate = AGGREGATE_MEDIAN,
                                .threshold = 0.02,
                                .exact_threshold = 0.001,
                                .judges_returning_tests = true,
                                .judge = judge};
