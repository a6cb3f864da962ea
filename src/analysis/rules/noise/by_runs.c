/* The noise rule where there is history. Each series, and the runs' shared effect, is held against its own
 * noise between runs. history_bar.h then holds what stands out against the whole table. */
#include <math.h>

#include "src/analysis/rules/noise/history_bar.h"
#include "src/analysis/rules/noise/sample_test.h"
#include "src/stats/significance.h"

/* Degrees of freedom for Student's t. Real noise has heavier tails than any count of runs suggests; the
 * median of several samples less so. */
enum { MAX_SAMPLE_DEGREES = 9, MAX_MEDIAN_DEGREES = 15 };

static const double false_discovery_rate = 0.1, max_flagged_p = 0.025;

static const double odd_distance = 3; /* in standard deviations, of a reference from its level */

/* A run whose tests scatter widely widens their limits by this factor at most; beyond it, rows are unsure. */
static const double max_limit_widening = 3;

/* Levels have single precision. A size may fall short by this share, so that a step from 100 to 102 reaches a
 * threshold of 2% in any unit. */
static const double rounding_margin = 1e-4;

/* Where a change would be if nothing had happened. Sizes are in the direction of the change. */
struct expectation {
    double neutral; /* the size that would put current on the level */
    double error;   /* the standard error of the change */
};

/* A reference that has left the level in the direction of the change is the new level. `sign` is that
 * direction, and `noise` may be wider than that in `stats`. */
static struct expectation expect_change(const struct series_noise *stats, double sign, double shared_change,
                                        double noise)
{
    const double offset = sign * (stats->reference - stats->level), shared = sign * shared_change;
    const bool is_new_level = offset > odd_distance * stats->noise;
    const double runs = (double)(is_new_level ? stats->reference_runs : stats->level_runs);
    return (struct expectation){is_new_level ? shared : shared - offset,
                                noise * sqrt(1 / (double)stats->current_runs + 1 / runs)};
}

/* The size at which current lies UNSURE_SCORE standard errors, and the threshold, beyond the level. */
static double limit_of(struct expectation expected, double threshold)
{
    const double distance = fmax(UNSURE_SCORE * expected.error, (1 - rounding_margin) * threshold);
    return fmax(expected.neutral + distance, threshold);
}

/* The estimate's excess in units of the series' noise, which is widened if current's tests scatter more than
 * usual, or its samples more than the reference's. Samples that scatter only away from the reference cast no
 * doubt, so the excess of the nearest sample counts too, with its distance from the value as its error. */
static double excess_in_noises(const struct metric_noise *model, const struct series_estimate *estimate)
{
    const struct candidate *candidate = estimate->candidate;
    const double noise = estimate->stats.noise * model->scatter_ratio;
    const double extra = variance_of_median(candidate->current, candidate->current_spread) -
                         variance_of_median(candidate->reference, candidate->reference_spread);
    const double doubtful = fmax(fabs(candidate->worsening) - size_of_nearest_sample(candidate), 0);
    return fmax(estimate->excess / sqrt(noise * noise + fmax(extra, 0)),
                (estimate->excess - doubtful) / hypot(noise, doubtful));
}

static size_t degrees_of(const struct series_estimate *estimate)
{
    const bool is_median =
        variance_of_median(estimate->candidate->current, estimate->candidate->current_spread) > 0;
    return MIN(estimate->stats.degrees, is_median ? MAX_MEDIAN_DEGREES : MAX_SAMPLE_DEGREES);
}

/* Scores the estimate, and sets its candidate's noise and limit. A shift may be real, and then a test that
 * stayed behind it has not changed. */
static void score_series(const struct candidates *candidates, const struct metric_noise *model,
                         struct series_estimate *estimate)
{
    struct candidate *candidate = estimate->candidate;
    const double sign = worsening_sign(candidate);
    const double noise = estimate->stats.noise * fmin(model->scatter_ratio, max_limit_widening);
    const bool stayed_behind = is_shift_found(candidates) && sign * estimate->shared_change < 0;
    const struct expectation expected =
        expect_change(&estimate->stats, sign, stayed_behind ? 0 : estimate->shared_change, noise);
    candidate->judgement->noise = noise;
    candidate->limit = limit_of(expected, candidate->threshold);
    candidate->error = estimate->stats.noise * M_SQRT2;
    estimate->excess = fabs(candidate->worsening) - expected.neutral;
    estimate->score = estimate->excess / expected.error;
    estimate->p = 1;
    if (!change_reaches(candidate, candidate->limit))
        return;
    measure_spreads(candidate);
    estimate->p = student_p(excess_in_noises(model, estimate) * noise / expected.error, degrees_of(estimate));
}

/* The largest p that is significant in a table of this size. */
static double significance_limit(struct arena *scratch, const struct series_estimate *estimates, size_t count)
{
    VEC(double) small = {0};
    for (size_t i = 0; i < count; i++)
        if (estimates[i].p <= false_discovery_rate)
            *PUSH(scratch, &small) = estimates[i].p;
    return fmin(benjamini_hochberg_limit(small.items, small.count, count, false_discovery_rate),
                max_flagged_p);
}

/* As set_evidence(), for a reason that follows the noise and the number of runs that it is from. */
static void set_evidence_with_noise(const struct series_estimate *estimate, enum evidence evidence,
                                    const char *reason)
{
    const struct series_noise *stats = &estimate->stats;
    set_evidence(estimate->candidate, evidence, reason);
    estimate->candidate->noise_runs =
        (uint32_t)MAX(stats->history_runs, stats->reference_runs + stats->current_runs);
}

/* For a change within its limit. If the reference was off its level and current has come only part of the way
 * back, either run may show a real change. */
static void judge_within_limit(const struct series_estimate *estimate)
{
    const struct series_noise *stats = &estimate->stats;
    struct candidate *candidate = estimate->candidate;
    const double sign = worsening_sign(candidate), shared = sign * estimate->shared_change;
    const double own_limit = fmax(shared + UNSURE_SCORE * candidate->error, candidate->threshold);
    const bool is_return = sign * (stats->level - stats->reference) > odd_distance * stats->noise;
    if (!change_reaches(candidate, candidate->threshold)) {
        set_evidence(candidate, WITHIN_LIMIT, NULL);
    } else if (is_return && change_reaches(candidate, own_limit) && estimate->score < -odd_distance) {
        candidate->limit = own_limit;
        set_evidence(candidate, INCONCLUSIVE,
                     ", but it only undoes part of an earlier change: 1 more run would settle it");
    } else if (is_return) {
        candidate->judgement->note = change_reaches(candidate, own_limit) ? odd_reference_note : NULL;
        set_evidence(candidate, WITHIN_LIMIT, ": the reference was an odd run, and this is the usual level");
    } else {
        const char *ending = shared > candidate->limit / 4 ? ", as the other tests moved the same way" : "";
        set_evidence_with_noise(estimate, WITHIN_LIMIT, ending);
    }
}

/* Whether the samples as a whole stayed put, as when they form two clusters and the median jumps across. */
static bool only_median_moved(const struct candidate *candidate)
{
    const struct sample_test samples = test_samples(candidate);
    return samples.are_enough && samples.score < 1;
}

/* Sets the evidence that the series' own noise gives. A p of up to `max_p` is significant. */
static void judge_series(const struct series_estimate *estimate, double max_p)
{
    struct candidate *candidate = estimate->candidate;
    if (!change_reaches(candidate, candidate->limit))
        judge_within_limit(estimate);
    else if (estimate->p > max_p)
        set_evidence_with_noise(estimate, INCONCLUSIVE, ", but could be chance: more runs would settle it");
    else if (only_median_moved(candidate))
        set_evidence(candidate, INCONCLUSIVE,
                     ", but the samples lie much as before, perhaps in two clusters: 2 more runs would "
                     "settle it");
    else
        set_evidence_with_noise(estimate, BEYOND_NOISE, "");
}

/* Tests whether the effect that the tests share has moved, as their median change has. */
static void judge_shift(struct candidates *candidates, const struct metric_noise *model)
{
    const struct series_noise *effects = &model->effects.stats;
    const double sign = candidates->median_worsening > 0 ? 1 : -1;
    const double size = sign * (effects->current - effects->reference);
    const struct expectation expected = expect_change(effects, sign, 0, effects->noise);
    const double excess = size - expected.neutral, p = student_p(excess / expected.error, effects->degrees);
    const bool is_found = passes_threshold(candidates->median_worsening, candidates->threshold) &&
                          size >= (1 - rounding_margin) * limit_of(expected, candidates->threshold);
    candidates->shift =
        (struct shift_estimate){is_found ? BEYOND_NOISE : WITHIN_LIMIT, .noise = effects->noise};
    if (is_found)
        promote_shift_by_history(candidates, model, excess, p);
}

void judge_by_runs(struct candidates *candidates)
{
    struct arena scratch = {0};
    const struct metric_noise model = estimate_metric_noise(&scratch, candidates);
    struct series_estimate *estimates = model.estimates.items;
    if (model.effects.stats.degrees)
        judge_shift(candidates, &model);
    for (size_t i = 0; i < model.estimates.count; i++)
        score_series(candidates, &model, &estimates[i]);
    const double max_p = significance_limit(&scratch, estimates, model.estimates.count);
    for (size_t i = 0; i < model.estimates.count; i++)
        judge_series(&estimates[i], max_p);
    promote_by_history(candidates, &model);
    arena_release(&scratch);
}
