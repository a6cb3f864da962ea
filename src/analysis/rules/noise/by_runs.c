/* The noise rule where there is history: each series is judged by its own noise between runs. A level is
 * where the runs around the reference lie (series_noise.h); an effect is what a run's tests share. */
#include <math.h>

#include "src/analysis/rules/noise/metric_noise.h"
#include "src/analysis/rules/noise/sample_test.h"
#include "src/base/text.h"
#include "src/stats/significance.h"

/* Degrees of freedom for Student's t. Real noise has heavier tails than any count of runs suggests; the
 * median of several samples less so. */
enum { MAX_SAMPLE_DEGREES = 9, MAX_MEDIAN_DEGREES = 20, MIN_MEDIAN_SAMPLES = 3 };

enum { MIN_SHIFT_DEGREES = 5 }; /* or else three earlier runs would hide a shift that two runs show */

static const double false_discovery_rate = 0.1, max_flagged_p = 0.025, max_shift_p = 0.02;

/* A score is a distance in standard errors. */
static const double unsure_score = 2.2, disjoint_score = 3, conclusive_score = 4, twofold_score = 6;

static const double loading_error = 0.1; /* the share of a run's effect that may remain after its removal */
static const double min_disjoint_size = 0.2; /* a logarithm; see is_conclusive() */
static const double min_new_share = 0.35;    /* of a change, that must have arisen since the reference */

/* How far current lies from where it would be if nothing had changed. */
struct deviation {
    double size, score; /* a logarithm, with worse up; and that distance in standard errors */
    bool is_mixed;      /* current is on one side of the level, and on the other side of the reference */
};

/* Measures current from the level. If too little of that distance arose since the reference, gives the lesser
 * of the distances from the level and from the reference, in the direction of the latter. */
static struct deviation measure_deviation(const struct series_noise *stats, double noise)
{
    const double from_level = stats->current - stats->level, step = stats->current - stats->reference;
    const double weight = 1 / (double)(stats->current_runs + stats->confirming_runs);
    const double score = fabs(from_level) / (noise * sqrt(weight + 1 / (double)stats->level_runs));
    if (step * copysign(1, from_level) >= min_new_share * fabs(from_level))
        return (struct deviation){from_level, score, false};
    const double step_score = fabs(step) / (noise * sqrt(weight + 1 / (double)stats->reference_runs));
    return (struct deviation){copysign(fmin(fabs(step), fabs(from_level)), step), fmin(score, step_score),
                              step * from_level < 0};
}

/* The relative variance of a side's median, estimated from its samples; 0 if they are too few. */
static double variance_of_median(const struct measurement *side)
{
    const size_t size = measurement_sample_count(side);
    return size >= MIN_MEDIAN_SAMPLES ? fmax(M_PI_2 * pow(sample_spread(side), 2) / (double)size, 0) : 0;
}

enum run_shift { SHIFT_NONE, SHIFT_ONCE, SHIFT_REPEATED }; /* of the whole run; a repeated shift is real */

struct evidence {
    struct deviation net;   /* without the effect that all tests of the run share */
    struct deviation gross; /* with that effect, and scored against the noise of whole runs too */
    double p;               /* of `net` */
    enum run_shift shift;
};

/* Scores a series' deviation, with its noise widened as benchtop-verdicts(7) describes, and gives it a
 * p-value. The net score is 0 below the threshold; after a repeated shift, net is the same as gross. */
static struct evidence score_series(const struct metric_noise *model, const struct series_estimate *estimate,
                                    enum run_shift shift)
{
    const struct candidate *candidate = estimate->candidate;
    const struct series_noise *stats = &estimate->stats, *effects = &model->effects;
    const double extra_variance =
        fmax(variance_of_median(candidate->current) - variance_of_median(candidate->reference), 0);
    const double noise = stats->noise * (stats->current > stats->level ? model->skew : 1 / model->skew);
    const double misfit = loading_error * (effects->current - effects->level);
    struct series_noise raw = *stats;
    raw.current += effects->current;
    raw.reference += effects->reference;
    raw.level += effects->level;

    const double gross_noise = sqrt(pow(stats->noise, 2) + pow(effects->noise, 2) + extra_variance);
    const double net_noise = sqrt(pow(noise * model->scatter_ratio, 2) + pow(misfit, 2) + extra_variance);
    const struct deviation gross = measure_deviation(&raw, gross_noise);
    struct deviation net = shift == SHIFT_REPEATED ? gross : measure_deviation(stats, net_noise);
    if (shift == SHIFT_ONCE) /* the shift may be real, and then a test that stayed behind has not changed */
        net.score = fmin(net.score, measure_deviation(&raw, noise).score);
    net.score = fabs(net.size) >= log1p(candidate->threshold) ? net.score : 0;
    const size_t max_degrees = measurement_sample_count(candidate->current) >= MIN_MEDIAN_SAMPLES
                                   ? MAX_MEDIAN_DEGREES
                                   : MAX_SAMPLE_DEGREES;
    const double p = net.is_mixed ? 1 : student_p(net.score, MIN(stats->degrees, max_degrees));
    return (struct evidence){net, gross, p, shift};
}

/* Whether the deviation reaches the score, and has the direction of the candidate's raw change. */
static bool supports_change(const struct candidate *candidate, struct deviation deviation, double score)
{
    return deviation.score >= score && deviation.size * candidate->worsening > 0;
}

/* Whether the change is real whatever the p-value: repeated runs lie well apart, or it is clearly twofold. */
static bool is_conclusive(const struct series_estimate *estimate, struct deviation gross)
{
    const struct series_noise *stats = &estimate->stats;
    const bool has_repeats = MIN(stats->current_runs, stats->reference_runs) >= MIN_RUNS_PER_SIDE;
    if (gross.is_mixed)
        return false;
    if (has_repeats && stats->are_ranges_disjoint && fabs(gross.size) >= min_disjoint_size)
        return supports_change(estimate->candidate, gross, disjoint_score);
    return estimate->candidate->is_twofold && supports_change(estimate->candidate, gross, twofold_score);
}

/* Whether the samples as a whole stayed put, as when they form two clusters and the median jumps across. */
static bool only_median_moved(const struct candidate *candidate)
{
    const struct sample_test samples = test_samples(candidate);
    return samples.are_enough && samples.score < 1;
}

/* For example "It is 13.8% above the level of 20 runs, and its noise is 0.9%", without a full stop. */
static const char *describe_deviation(struct arena *arena, const struct series_estimate *estimate,
                                      struct deviation deviation, bool is_net)
{
    const struct series_noise *stats = &estimate->stats;
    const double from_level = stats->current - stats->level, step = stats->current - stats->reference;
    const bool is_partly_old = fabs(step) < fabs(deviation.size) * 2 / 3 && deviation.size == from_level;
    const double worse = metric_worse_sign(estimate->candidate->series->metric);
    const double change = expm1((is_partly_old ? step : deviation.size) * worse);
    const bool is_from_level = stats->level_runs > 1 && deviation.score > 0 && !is_partly_old &&
                               !deviation.is_mixed && fabs(deviation.size) >= fabs(from_level) / 2;
    return arena_printf(
        arena, "%s is %s %s %s, and its noise is %s", is_net ? "Net of what the run shares, it" : "It",
        magnitude_text(change).text, change > 0 ? "above" : "below",
        is_from_level ? arena_printf(arena, "the level of %zu runs", stats->level_runs) : "the reference",
        magnitude_text(stats->noise).text);
}

/* Sets the verdict `unsure`. Its reason is `doubt`, and how many more runs would decide. If `net.is_mixed`,
 * the reason says how far current and the reference are from the level, in place of `doubt`. */
static void mark_unsure(struct arena *arena, const struct series_estimate *estimate, struct deviation net,
                        const char *doubt)
{
    const struct series_noise *stats = &estimate->stats;
    const double runs = (double)stats->current_runs;
    const size_t missing = (size_t)fmax(ceil(runs * pow(conclusive_score / net.score, 2)) - runs, 1);
    if (net.is_mixed)
        doubt = arena_printf(arena, "It is %s off its level, and the reference was %s off",
                             magnitude_text(expm1(stats->current - stats->level)).text,
                             magnitude_text(expm1(stats->reference - stats->level)).text);
    set_verdict(estimate->candidate->judgement, VERDICT_UNSURE,
                arena_printf(arena, "%s: %zu more run%s would settle it.", doubt, missing, plural(missing)));
}

/* Sets the verdict `unchanged`. The reason is the run's effect, an odd reference (also noted), or noise. */
static void mark_unchanged(struct arena *arena, const struct series_estimate *estimate, struct deviation net)
{
    const struct series_noise *stats = &estimate->stats;
    struct judgement *judgement = estimate->candidate->judgement;
    const double raw = fabs(estimate->candidate->worsening), step = fabs(stats->current - stats->reference);
    judgement->verdict = VERDICT_UNCHANGED;
    if (step < raw / 2 || net.score >= unsure_score) {
        judgement->why = "It moved with the run as a whole, whose shift is too small or too usual to count.";
    } else if (step > 3 * stats->noise && fabs(stats->reference - stats->level) > step / 2) {
        judgement->why = arena_printf(
            arena, "The reference was the odd one: this is at the level of %zu runs.", stats->level_runs);
        judgement->note = stats->level_runs >= MIN_RUNS_PER_SIDE ? odd_reference_note : NULL;
    } else {
        judgement->why =
            arena_printf(arena, "That is within its noise: it moves by about %s from run to run.",
                         magnitude_text(stats->noise).text);
    }
}

/* Sets the verdict and the noise of one candidate. A p of up to `max_p` is significant. */
static void judge_candidate(struct arena *arena, const struct series_estimate *estimate,
                            const struct evidence *evidence, double max_p)
{
    const struct candidate *candidate = estimate->candidate;
    const struct deviation net = evidence->net, gross = evidence->gross;
    const bool is_possible = supports_change(candidate, net, unsure_score);
    const bool is_certain = is_conclusive(estimate, gross);
    const bool is_change = is_certain || (is_possible && evidence->p <= max_p);
    const bool is_net = !is_certain && fabs(net.size - gross.size) > fabs(net.size) / 10;
    candidate->judgement->noise = estimate->stats.noise;
    if (!candidate->passes_threshold)
        set_verdict(candidate->judgement, VERDICT_UNCHANGED, below_threshold_reason);
    else if (is_change && only_median_moved(candidate))
        set_verdict(
            candidate->judgement, VERDICT_UNSURE,
            "The median moved but the samples lie much as before, perhaps in two clusters: 2 more runs "
            "would settle it.");
    else if (is_change)
        flag_change(candidate,
                    arena_printf(arena, "%s.",
                                 describe_deviation(arena, estimate, is_certain ? gross : net, is_net)));
    else if (is_possible)
        mark_unsure(arena, estimate, net, describe_deviation(arena, estimate, net, is_net));
    else if (candidate->judgement->is_shifted && evidence->shift == SHIFT_ONCE)
        mark_shifted(candidate);
    else
        mark_unchanged(arena, estimate, net);
}

/* Tests whether the tests' shared effect has moved significantly. If so, records that in `candidates->pair`.
 * */
static enum run_shift detect_shift(const struct candidates *candidates, const struct series_noise *effects)
{
    const double threshold = candidates->log_threshold;
    const double noise = fmax(effects->noise, minimums_for_threshold(expm1(threshold)).noise);
    const struct deviation shift = measure_deviation(effects, noise);
    const double p = student_p(shift.score, MAX(effects->degrees, MIN_SHIFT_DEGREES));
    const bool is_significant = p <= max_shift_p;
    if (shift.is_mixed || fabs(shift.size) < threshold || !is_significant)
        return SHIFT_NONE;
    const bool is_repeated = effects->current_runs + effects->confirming_runs > 1 &&
                             (effects->nearest - effects->level) / shift.size >= 0.5;
    add_shift(candidates, shift.size, noise, is_repeated);
    return is_repeated ? SHIFT_REPEATED : SHIFT_ONCE;
}

/* See candidate.h. False means that a shift could not be tested for, not that nothing was judged. */
bool judge_by_runs(const struct candidates *candidates)
{
    struct arena scratch = {0};
    const struct metric_noise model = estimate_metric_noise(&scratch, candidates);
    const size_t count = model.estimates.count;
    const enum run_shift shift =
        model.effects.degrees ? detect_shift(candidates, &model.effects) : SHIFT_NONE;
    struct evidence *evidence = NEW(&scratch, struct evidence, count);
    double *p = NEW(&scratch, double, count);
    for (size_t i = 0; i < count; i++) {
        evidence[i] = score_series(&model, &model.estimates.items[i], shift);
        p[i] = evidence[i].p;
    }
    const double max_p = fmin(benjamini_hochberg_limit(p, count, false_discovery_rate), max_flagged_p);
    for (size_t i = 0; i < count; i++)
        judge_candidate(candidates->pair->arena, &model.estimates.items[i], &evidence[i], max_p);
    arena_release(&scratch);
    return model.effects.degrees > 0;
}
