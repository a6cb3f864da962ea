/* Verdicts without history. Samples tell whether the two sides differ at all, and the other tests of
 * the table stand in for how much two runs differ by chance. */
#include <math.h>

#include "src/analysis/rules/noise/candidate.h"
#include "src/analysis/rules/noise/sample_test.h"
#include "src/base/text.h"
#include "src/stats/robust.h"
#include "src/stats/run_effect.h"

enum { MIN_FOR_LONE_SAMPLES = 20 }; /* tests, for their spread to be the only evidence */

static const double chance_change = 0.05; /* what two runs are taken to differ by, where no table says */
static const double widest_usual = 0.2;   /* a logarithm: no table makes a larger change unremarkable */
static const double least_spread = 0.004;
static const double significant_score = 1.96;

/* Each row is enough for a verdict. The farther a change stands out, the more the samples may overlap. */
static const struct {
    double dominance, prominence;
} clear_cases[] = {{0.95, 1}, {0.8, 3}};

/* Where samples are too few: the prominence and size that are enough together, and a ratio that is enough
 * alone. */
static const double lone_prominence = 3.3, lone_size = 0.1, lone_ratio = 3;

/* The changes of all tests. */
struct table {
    size_t tests; /* 0 if they are too few to say anything */
    double shift; /* their median */
    double spread;
    double reach; /* how far from the shift chance takes one of so many */
};

static struct table table_of(const struct trials *trials)
{
    if (trials->count < MIN_SHARING)
        return (struct table){0, 0, NAN, log1p(chance_change)};
    struct arena scratch = {0};
    double *changes = NEW(&scratch, double, trials->count);
    for (size_t i = 0; i < trials->count; i++)
        changes[i] = trials->items[i].worsening;
    const double shift = run_effect(changes, trials->count);
    const double spread = fmax(robust_deviation(changes, trials->count, shift),
                               fmin(least_spread, trials_threshold(trials) / 3 + 1e-9));
    arena_release(&scratch);
    return (struct table){trials->count, shift, spread,
                          spread * fmax(3, sqrt(2 * log((double)trials->count)))};
}

/* Either nearly every test moved, or most did and by more than runs usually differ. */
static bool is_shifted(const struct table *table, double threshold)
{
    const double size = fabs(table->shift), error = 1.25 * table->spread / sqrt((double)table->tests);
    return table->tests && size >= threshold &&
           (size > 2 * table->spread || (size >= log1p(chance_change) && size > 3 * error));
}

/* How many times its reach the trial lies beyond the table, in the direction of its raw change. */
static double prominence_of(const struct trial *trial, const struct table *table)
{
    const double own = (trial->worsening - table->shift) * copysign(1, trial->worsening);
    return own / fmax(table->reach, log1p(trial->threshold));
}

static bool is_clear(const struct trial *trial, struct contrast contrast, double prominence)
{
    for (size_t i = 0; contrast.score >= significant_score && i < COUNT_OF(clear_cases); i++)
        if (contrast.dominance >= clear_cases[i].dominance &&
            (prominence >= clear_cases[i].prominence || trial_is_vast(trial)))
            return true;
    return false;
}

static size_t size_of(const struct measurement *side)
{
    return MAX(measurement_size(side), 1);
}

static void plead_too_few(const struct column_pair *pair, const struct trial *trial)
{
    const size_t m = size_of(trial->reference), n = size_of(trial->current);
    const size_t missing = MIN_CONTRASTED - MIN(MIN(m, n), MIN_CONTRASTED);
    const char *runs = arena_copy(pair->arena, missing_runs_text(pair).text);
    set_verdict(trial->judgement, VERDICT_UNSURE,
                missing
                    ? arena_printf(pair->arena,
                                   "There are too few samples to tell, %zu before and %zu now: it takes %zu "
                                   "more sample%s or %s.",
                                   m, n, missing, plural(missing), runs)
                    : arena_printf(pair->arena,
                                   "A summary without a spread is like too few samples: %s would settle it.",
                                   runs));
    trial->judgement->note =
        missing ? arena_printf(pair->arena, "too few samples: %zu, %zu", m, n) : "no spread";
}

static void plead_unsure(const struct column_pair *pair, const struct trial *trial, struct contrast contrast)
{
    const char *doubt = contrast.dominance >= clear_cases->dominance
                            ? "The samples differ, but two runs can differ that much by chance"
                            : "The samples of the two sides overlap";
    set_verdict(trial->judgement, VERDICT_UNSURE,
                arena_printf(pair->arena, "%s: %s would settle it.", doubt, missing_runs_text(pair).text));
}

static const char *clear_reason(struct arena *arena, const struct table *table, struct contrast contrast,
                                double prominence)
{
    const char *samples = contrast.dominance == 1 ? "do not overlap" : "hardly overlap";
    if (!table->tests || prominence < 1)
        return arena_printf(
            arena,
            "The samples %s and the change is large; with no history, that is within-run evidence only.",
            samples);
    return arena_printf(arena,
                        "The samples %s and the other tests scatter by only %s; with no history, that is "
                        "within-run evidence.",
                        samples, size_text(table->spread).text);
}

static void judge_trial(const struct column_pair *pair, const struct trial *trial, const struct table *table)
{
    struct arena *arena = pair->arena;
    const struct contrast contrast =
        contrast_of(trial->reference, trial->current, copysign(1, trial->judgement->change));
    const double prominence = prominence_of(trial, table);
    const bool stands_alone = table->tests >= MIN_FOR_LONE_SAMPLES && prominence >= lone_prominence &&
                              fabs(trial->worsening) >= lone_size &&
                              contrast.dominance >= clear_cases->dominance;
    const bool is_usual = table->tests
                              ? prominence < 0.75 && fabs(trial->worsening) < widest_usual
                              : contrast.is_known && prominence < 1 && contrast.score < significant_score;
    if (is_clear(trial, contrast, prominence))
        trial_call(trial, clear_reason(arena, table, contrast, prominence));
    else if (!contrast.is_known && stands_alone)
        trial_call(trial, arena_printf(arena,
                                       "The other %zu tests scatter by only %s; with so few samples and no "
                                       "history, that is the only evidence.",
                                       table->tests - 1, size_text(table->spread).text));
    else if (!contrast.is_known && contrast.dominance == 1 && prominence >= 1 &&
             fabs(trial->worsening) >= log(lone_ratio))
        trial_call(trial,
                   "There are few samples and no history, but runs hardly ever differ threefold by chance.");
    else if (trial->judgement->is_shifted)
        trial_shifted(trial);
    else if (is_usual)
        set_verdict(trial->judgement, VERDICT_UNCHANGED,
                    table->tests ? "The other tests of the two runs differ by about as much."
                                 : "The change is small, and the samples of the two sides overlap.");
    else if (contrast.is_known)
        plead_unsure(pair, trial, contrast);
    else
        plead_too_few(pair, trial);
}

/* Of one run: the larger of what the table and the test's own samples suggest. */
static double noise_of(const struct trial *trial, const struct table *table)
{
    const double reference = sample_spread(trial->reference), current = sample_spread(trial->current);
    return fmax(table->spread / M_SQRT2, fmax(reference, current));
}

void judge_by_samples(struct column_pair *pair, const struct trials *trials, bool may_find_shift)
{
    const struct table table = table_of(trials);
    if (may_find_shift && is_shifted(&table, trials_threshold(trials)))
        trials_add_shift(pair, trials, table.shift, NAN, false);
    for (const struct trial *trial = trials->items; trial < trials->items + trials->count; trial++) {
        if (trial->judgement->why)
            continue;
        trial->judgement->noise = noise_of(trial, &table);
        if (trial_passes_threshold(trial))
            judge_trial(pair, trial, &table);
        else
            set_verdict(trial->judgement, VERDICT_UNCHANGED, below_threshold);
    }
}
