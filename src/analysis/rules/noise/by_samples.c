/* The noise rule without history. The samples tell whether the two sides differ at all (sample_test.h), and
 * the changes of the metric's other tests show how much two runs differ by chance. */
#include <math.h>

#include "src/analysis/rules/noise/sample_test.h"
#include "src/base/text.h"
#include "src/stats/robust.h"
#include "src/stats/run_effect.h"

static const double deviations_per_upper_quartile = 0.869; /* of the sizes of normal errors */
static const double min_scatter = 0.004;

/* Noise seldom puts the upper quartile of the sizes at more times their median. Real changes do. */
static const double max_quartile_ratio = 4;

/* The next constants are ratios. */
static const double plain_ratio = 1.05;     /* separate samples that lie so far apart are never unchanged */
static const double max_usual_ratio = 1.22; /* a larger change is never unchanged */
static const double gross_ratio = 1.5;      /* more than machines of one kind differ by */

/* With few samples: the least change that other tests can single out, and changes that need no other tests.
 */
static const double outlier_ratio = 1.1, likely_ratio = 2, certain_ratio = 3;

/* In standard errors, beyond the median change: with few samples, with samples that differ, and with samples
 * that do not overlap and lie plain_ratio apart. */
static const double outlier_score = 6.5, sampled_score = 4, separate_score = 2;
static const double min_dominance = 0.8; /* see struct sample_test */

/* A certain shift is so many times the scatter of the changes, and the usual spread of a test's samples. */
static const double shift_scatters = 6, shift_spreads = 3;

/* How the changes of all tests of a metric are distributed. */
struct distribution {
    bool has_tests;      /* there are enough tests to say anything */
    double scatter;      /* a robust standard deviation of the changes */
    double between_runs; /* the part of the scatter that the tests' own samples do not explain */
    double spread;       /* the median, over the tests, of the deviation between two samples of the sides */
    double usual_score;  /* in standard errors, how far a change can be and still be unchanged */
};

static double upper_quartile(double *values, size_t count)
{
    return select_nth(values, count, count * 3 / 4);
}

static double scatter_of_changes(const struct candidates *candidates)
{
    if (candidates->count < MIN_RUN_EFFECT_TESTS)
        return NAN;
    struct arena scratch = {0};
    double *sizes = NEW(&scratch, double, candidates->count);
    for (size_t i = 0; i < candidates->count; i++)
        sizes[i] = fabs(candidates->items[i].worsening - candidates->median_worsening);
    const double median = select_nth(sizes, candidates->count, (candidates->count - 1) / 2);
    const double scatter = deviations_per_upper_quartile *
                           fmin(upper_quartile(sizes, candidates->count), max_quartile_ratio * median);
    arena_release(&scratch);
    return fmax(scatter, fmin(min_scatter, candidates->threshold / 3 + 1e-9));
}

static struct distribution summarise_changes(const struct candidates *candidates, double scatter)
{
    if (isnan(scatter))
        return (struct distribution){false, NAN, log(plain_ratio) / sampled_score, 0, UNSURE_SCORE};
    struct arena scratch = {0};
    double *errors = NEW(&scratch, double, candidates->count);
    double *spreads = NEW(&scratch, double, candidates->count);
    for (size_t i = 0; i < candidates->count; i++) {
        const struct candidate *candidate = &candidates->items[i];
        errors[i] = sampling_error(candidate);
        spreads[i] = fmax(sqrt(pow(candidate->current_spread, 2) + pow(candidate->reference_spread, 2)), 0);
    }
    const double unexplained = pow(scatter, 2) - pow(upper_quartile(errors, candidates->count), 2);
    const struct distribution all = {
        true, scatter, sqrt(fmax(unexplained, pow(fmin(min_scatter, scatter), 2))),
        select_median(spreads, candidates->count), fmax(UNSURE_SCORE, sqrt(log((double)candidates->count)))};
    arena_release(&scratch);
    return all;
}

/* A shift is found if nearly all tests moved, or most did and plainly. It is certain if the tests agree
 * closely or it is gross, unless their samples show that the machine was busy. */
static void judge_shift(struct candidates *candidates, const struct distribution *all)
{
    struct shift_estimate *shift = &candidates->shift;
    const double size = fabs(candidates->median_worsening);
    const double median_error = sqrt(M_PI_2 / (double)candidates->count) * all->scatter;
    const double bar = fmin(shift_scatters * all->scatter, log(gross_ratio));
    if (shift->evidence == EVIDENCE_PENDING) {
        const bool is_found =
            size > 2 * all->scatter || (size >= log(plain_ratio) && size > 3 * median_error);
        shift->evidence =
            is_found && passes_threshold(size, candidates->threshold) ? BEYOND_NOISE : WITHIN_LIMIT;
    }
    if (shift->evidence == BEYOND_NOISE &&
        size >= fmax(fmax(bar, log(plain_ratio)), shift_spreads * all->spread))
        shift->evidence = BEYOND_TABLE;
}

/* The part of a change that the other tests share. A test that stayed behind a shift has not changed. */
static double shared_size(const struct candidates *candidates, const struct candidate *candidate)
{
    const double shared = worsening_sign(candidate) * candidates->median_worsening;
    return is_shift_found(candidates) ? fmax(shared, 0) : shared;
}

/* The size up to which the change is unchanged. Without other tests, only samples can show that. */
static double usual_size(const struct distribution *all, const struct candidate *candidate, double shared)
{
    if (!all->has_tests) {
        const struct sample_test samples = test_samples(candidate);
        return samples.are_enough && samples.score < SIGNIFICANT_SCORE ? log(plain_ratio) : 0;
    }
    const double size = shared + all->usual_score * candidate->error;
    if (size <= log(plain_ratio))
        return size;
    const bool are_separate = !isnan(candidate->current_spread + candidate->reference_spread) &&
                              test_samples(candidate).dominance >= SEPARATE_DOMINANCE;
    return fmin(size, log(are_separate ? plain_ratio : max_usual_ratio));
}

static void judge_with_samples(const struct candidates *candidates, struct candidate *candidate,
                               double own_size)
{
    const struct sample_test samples = test_samples(candidate);
    const double score = own_size / candidate->error;
    const bool differ = samples.score >= SIGNIFICANT_SCORE && samples.dominance >= min_dominance;
    const bool is_plain = samples.dominance >= SEPARATE_DOMINANCE &&
                          fmin(own_size, fabs(candidate->worsening)) >= log(plain_ratio);
    const bool stands_out =
        own_size >= candidate->threshold && score >= (is_plain ? separate_score : sampled_score);
    if (differ && (stands_out || (is_plain && own_size >= log(gross_ratio))))
        set_evidence(candidate, BEYOND_NOISE,
                     samples.dominance == 1 ? ", on within-run evidence: the samples do not overlap"
                                            : ", on within-run evidence: the samples overlap little");
    else
        set_evidence(candidate, INCONCLUSIVE,
                     arena_printf(candidates->pair->arena, ", but %s: %s would settle it",
                                  differ ? "two runs can differ that much by chance" : "the samples overlap",
                                  missing_runs_text(candidates).text));
}

/* Sets a note too, and a reason that says how many samples or runs are missing. */
static void mark_too_few_samples(const struct candidates *candidates, struct candidate *candidate)
{
    const size_t m = MAX(measurement_sample_count(candidate->reference), 1),
                 n = MAX(measurement_sample_count(candidate->current), 1);
    const size_t missing = MIN_TESTED_SAMPLES - MIN(MIN(m, n), MIN_TESTED_SAMPLES);
    const char *lack = ", but a summary without a spread is like too few samples: it takes ";
    candidate->judgement->note = "no spread";
    if (missing) {
        candidate->judgement->note = arena_printf(candidates->pair->arena, "too few samples: %zu, %zu", m, n);
        lack = arena_printf(candidates->pair->arena,
                            ", but there are too few samples to tell: it takes %zu more sample%s or ",
                            missing, plural(missing));
    }
    set_evidence(candidate, INCONCLUSIVE,
                 arena_printf(candidates->pair->arena, "%s%s", lack, missing_runs_text(candidates).text));
}

static void judge_without_samples(const struct candidates *candidates, struct candidate *candidate,
                                  double own_size, const struct distribution *all)
{
    const double size = clamp(own_size, 0, fabs(candidate->worsening));
    if (all->has_tests && size >= log(outlier_ratio) && own_size >= outlier_score * all->scatter) {
        set_evidence(candidate, BEYOND_NOISE, ", and far beyond what the other tests moved");
    } else if (change_reaches(candidate, log(certain_ratio)) && size >= log(gross_ratio)) {
        set_evidence(candidate, all->has_tests ? BEYOND_NOISE : BEYOND_TABLE,
                     ", and a test seldom moves threefold by chance");
    } else if (!all->has_tests && is_worse(candidate) && change_reaches(candidate, log(likely_ratio))) {
        set_evidence(candidate, BEYOND_NOISE, ", and a test seldom moves twofold by chance");
        set_bar_result(candidate, false,
                       arena_printf(candidates->pair->arena, ": %s would settle it",
                                    missing_runs_text(candidates).text));
    } else {
        mark_too_few_samples(candidates, candidate);
    }
}

static void judge_candidate(const struct candidates *candidates, struct candidate *candidate,
                            const struct distribution *all)
{
    const bool has_samples = has_enough_samples(candidate);
    const double shared = shared_size(candidates, candidate), own_size = fabs(candidate->worsening) - shared;
    const double spread = fmax(candidate->reference_spread, candidate->current_spread);
    /* The noise of one run is the larger of what all tests and this test's own samples suggest. */
    candidate->judgement->noise =
        all->has_tests ? fmax((has_samples ? all->between_runs : all->scatter) / M_SQRT2, spread) : spread;
    candidate->error = has_samples ? hypot(all->between_runs, sampling_error(candidate)) : all->scatter;
    candidate->limit = fmax(usual_size(all, candidate, shared), candidate->threshold);
    if (!change_reaches(candidate, candidate->limit))
        set_evidence(candidate, WITHIN_LIMIT,
                     !all->has_tests ? ", and the samples overlap"
                     : has_samples   ? ", which its samples and the other tests' changes set"
                                     : ", which the other tests' changes set");
    else if (has_samples)
        judge_with_samples(candidates, candidate, own_size);
    else
        judge_without_samples(candidates, candidate, own_size, all);
}

/* Whether any candidate has no evidence yet, or has met no bar for the table. */
static bool is_any_pending(const struct candidates *candidates)
{
    for (size_t i = 0; i < candidates->count; i++)
        if (candidates->items[i].evidence == EVIDENCE_PENDING ||
            is_likely_and_untested(&candidates->items[i]))
            return true;
    return false;
}

void judge_by_samples(struct candidates *candidates)
{
    const bool is_shift_pending = candidates->count >= MIN_RUN_EFFECT_TESTS &&
                                  !candidates->shift.is_tested_against_bar &&
                                  candidates->shift.evidence != WITHIN_LIMIT;
    if (!is_shift_pending && !is_any_pending(candidates))
        return;
    for (size_t i = 0; i < candidates->count; i++)
        measure_spreads(&candidates->items[i]);
    const struct distribution all = summarise_changes(candidates, scatter_of_changes(candidates));
    if (is_shift_pending)
        judge_shift(candidates, &all);
    for (size_t i = 0; i < candidates->count; i++)
        if (candidates->items[i].evidence == EVIDENCE_PENDING)
            judge_candidate(candidates, &candidates->items[i], &all);
    promote_by_gains(candidates, all.scatter);
}
