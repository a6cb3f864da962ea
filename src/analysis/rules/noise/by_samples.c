/* The noise rule without history. The samples tell whether the two sides differ at all (sample_test.h), and
 * the changes of the metric's other tests show how much two runs differ by chance. */
#include <math.h>

#include "src/analysis/rules/noise/sample_test.h"
#include "src/base/text.h"
#include "src/stats/robust.h"
#include "src/stats/run_effect.h"

enum { MIN_OUTLIER_TESTS = 20 }; /* for the spread of the tests' changes to be the only evidence */

static const double default_chance_change = 0.05; /* between two runs, where the tests are too few to tell */
static const double max_usual_change = 0.2;       /* a logarithm; a larger change is at least unsure */
static const double min_spread = 0.004;           /* a floor for the spread of the tests' changes */

/* Meeting either row makes a change clear; see measure_prominence(). A prominent change may overlap more. */
static const struct {
    double dominance, prominence;
} clear_cases[] = {{0.95, 1}, {0.8, 3}};

/* With too few samples: a prominence and a size that suffice together, and a ratio that suffices alone. */
static const double outlier_prominence = 3.3, outlier_size = 0.1, conclusive_ratio = 3;

/* The distribution of the changes of all tests of a metric, as logarithms. */
struct distribution {
    size_t tests;        /* 0 if there are too few to say anything */
    double shift;        /* the median change */
    double spread;       /* a robust standard deviation */
    double chance_limit; /* how far from the shift chance alone takes the farthest of so many tests */
};

static struct distribution summarise_changes(const struct candidates *candidates)
{
    if (candidates->count < MIN_RUN_EFFECT_TESTS)
        return (struct distribution){0, 0, NAN, log1p(default_chance_change)};
    struct arena scratch = {0};
    double *changes = NEW(&scratch, double, candidates->count);
    for (size_t i = 0; i < candidates->count; i++)
        changes[i] = candidates->items[i].worsening;
    const double shift = run_effect(changes, candidates->count);
    const double spread = fmax(robust_deviation(changes, candidates->count, shift),
                               fmin(min_spread, candidates->log_threshold / 3 + 1e-9));
    arena_release(&scratch);
    return (struct distribution){candidates->count, shift, spread,
                                 spread * fmax(3, sqrt(2 * log((double)candidates->count)))};
}

/* Whether the shift passes `threshold`, and nearly all tests moved, or most did and by more than usual. */
static bool is_run_shifted(const struct distribution *all, double threshold)
{
    const double size = fabs(all->shift), median_error = 1.25 * all->spread / sqrt((double)all->tests);
    return all->tests && size >= threshold &&
           (size > 2 * all->spread || (size >= log1p(default_chance_change) && size > 3 * median_error));
}

/* How far the candidate's change goes beyond the shift, in multiples of the chance limit or the threshold. */
static double measure_prominence(const struct candidate *candidate, const struct distribution *all)
{
    const double own = (candidate->worsening - all->shift) * copysign(1, candidate->worsening);
    return own / fmax(all->chance_limit, log1p(candidate->threshold));
}

/* Whether the samples differ significantly and meet a row of clear_cases. Twofold counts as prominent. */
static bool is_clear_change(const struct candidate *candidate, struct sample_test samples, double prominence)
{
    for (size_t i = 0; samples.score >= SIGNIFICANT_SCORE && i < COUNT_OF(clear_cases); i++)
        if (samples.dominance >= clear_cases[i].dominance &&
            (prominence >= clear_cases[i].prominence || candidate->is_twofold))
            return true;
    return false;
}

/* Sets the verdict `unsure`, with a note, and a reason that says how many samples or runs are missing. */
static void mark_too_few_samples(const struct column_pair *pair, const struct candidate *candidate)
{
    const size_t m = MAX(measurement_sample_count(candidate->reference), 1),
                 n = MAX(measurement_sample_count(candidate->current), 1);
    const size_t missing = MIN_TESTED_SAMPLES - MIN(MIN(m, n), MIN_TESTED_SAMPLES);
    const char *runs = arena_copy(pair->arena, missing_runs_text(pair).text);
    struct judgement *judgement = candidate->judgement;
    judgement->verdict = VERDICT_UNSURE;
    judgement->note = missing ? arena_printf(pair->arena, "too few samples: %zu, %zu", m, n) : "no spread";
    if (missing)
        judgement->why =
            arena_printf(pair->arena,
                         "There are too few samples to tell, %zu before and %zu now: it takes %zu "
                         "more sample%s or %s.",
                         m, n, missing, plural(missing), runs);
    else
        judgement->why = arena_printf(
            pair->arena, "A summary without a spread is like too few samples: %s would settle it.", runs);
}

static void mark_unsure(const struct column_pair *pair, const struct candidate *candidate, double dominance)
{
    const char *doubt = dominance >= clear_cases->dominance
                            ? "The samples differ, but two runs can differ that much by chance"
                            : "The samples of the two sides overlap";
    set_verdict(candidate->judgement, VERDICT_UNSURE,
                arena_printf(pair->arena, "%s: %s would settle it.", doubt, missing_runs_text(pair).text));
}

static const char *explain_clear_change(struct arena *arena, const struct distribution *all, double dominance,
                                        double prominence)
{
    const char *overlap = dominance == 1 ? "do not overlap" : "hardly overlap";
    if (!all->tests || prominence < 1)
        return arena_printf(
            arena,
            "The samples %s and the change is large; with no history, that is within-run evidence only.",
            overlap);
    return arena_printf(arena,
                        "The samples %s and the other tests scatter by only %s; with no history, that is "
                        "within-run evidence.",
                        overlap, magnitude_text(all->spread).text);
}

static void judge_candidate(const struct column_pair *pair, const struct candidate *candidate,
                            const struct distribution *all)
{
    struct arena *arena = pair->arena;
    const struct sample_test samples = test_samples(candidate);
    const double prominence = measure_prominence(candidate, all);
    const bool is_outlier = all->tests >= MIN_OUTLIER_TESTS && prominence >= outlier_prominence &&
                            fabs(candidate->worsening) >= outlier_size &&
                            samples.dominance >= clear_cases->dominance;
    const bool is_usual = all->tests
                              ? prominence < 0.75 && fabs(candidate->worsening) < max_usual_change
                              : samples.are_enough && prominence < 1 && samples.score < SIGNIFICANT_SCORE;
    if (is_clear_change(candidate, samples, prominence))
        flag_change(candidate, explain_clear_change(arena, all, samples.dominance, prominence));
    else if (!samples.are_enough && is_outlier)
        flag_change(candidate,
                    arena_printf(arena,
                                 "The other %zu tests scatter by only %s; with so few samples and no "
                                 "history, that is the only evidence.",
                                 all->tests - 1, magnitude_text(all->spread).text));
    else if (!samples.are_enough && samples.dominance == 1 && prominence >= 1 &&
             fabs(candidate->worsening) >= log(conclusive_ratio))
        flag_change(candidate,
                    "There are few samples and no history, but runs hardly ever differ threefold by chance.");
    else if (candidate->judgement->is_shifted)
        mark_shifted(candidate);
    else if (is_usual)
        set_verdict(candidate->judgement, VERDICT_UNCHANGED,
                    all->tests ? "The other tests of the two runs differ by about as much."
                               : "The change is small, and the samples of the two sides overlap.");
    else if (samples.are_enough)
        mark_unsure(pair, candidate, samples.dominance);
    else
        mark_too_few_samples(pair, candidate);
}

/*  See candidate.h. */
void judge_by_samples(const struct candidates *candidates, bool may_detect_shift)
{
    const struct distribution all = summarise_changes(candidates);
    if (may_detect_shift && is_run_shifted(&all, candidates->log_threshold))
        add_shift(candidates, all.shift, NAN, false);
    for (size_t i = 0; i < candidates->count; i++) {
        const struct candidate *candidate = &candidates->items[i];
        if (candidate->judgement->why)
            continue;
        /* The noise of one run is the larger of what all tests and this test's own samples suggest. */
        const double spread = fmax(sample_spread(candidate->reference), sample_spread(candidate->current));
        candidate->judgement->noise = fmax(all.spread / M_SQRT2, spread);
        if (candidate->passes_threshold)
            judge_candidate(candidates->pair, candidate, &all);
        else
            set_verdict(candidate->judgement, VERDICT_UNCHANGED, below_threshold_reason);
    }
}
