/* The bar for `regressed` without history. Chance improves tests about as much as it worsens them, so the
 * table's largest gains show how far chance goes. */
#include <math.h>

#include "src/analysis/rules/noise/sample_test.h"
#include "src/stats/robust.h"

enum { GROUP_SIZE = 3 }; /* so many gains set the bar, and so many rows together can pass a lower bar */

/* A score's unit is some scatters of the table's changes, within bounds, and at the upper bound if unknown.
 */
static const double scatters_per_unit = 2.3, min_unit = 0.01, max_unit = 0.04;

static const double sampling_errors = 1.5; /* that widen a row's unit */
static const double base_score = 0.5;      /* added to the gains' mean score */

/* The bars, as multiples of that sum: for a row with few samples, for one with enough, and for a group. */
static const double lone_margin = 5, sampled_margin = 3.5, group_margin = 2.2;
static const double repeated_share = 0.8; /* of the bar, for a change that two runs of current show */

/* Real gains raise the bar. They cannot hide this score if there are samples, nor any tenfold loss. */
static const double max_sampled_bar = 12, conclusive_ratio = 10;

static double own_score(const struct candidates *candidates, const struct candidate *candidate, double unit)
{
    const double variance = variance_of_median(candidate->current) + variance_of_median(candidate->reference);
    const double worsening = candidate->worsening - worsening_sign(candidate) * candidate->unrepeated;
    return (worsening - candidates->median_worsening) / hypot(unit, sampling_errors * sqrt(variance));
}

static bool is_waiting(const struct candidate *candidate)
{
    return is_awaiting_bar(candidate) && !candidate->bar_reason;
}

/* The score that chance gives the table's most improved tests. Reorders the scores. */
static double chance_score(const struct candidates *candidates, double *scores)
{
    double gains = 0;
    for (size_t rank = 0; rank < MIN(GROUP_SIZE, candidates->count); rank++)
        gains += fmax(-select_nth(scores, candidates->count, rank), 0) / GROUP_SIZE;
    return base_score + gains * (1 + log(candidates->metric_count) / 2);
}

/* The score at which a row shows on its own that the table regressed.  */
static double lone_bar(const struct candidate *candidate, double chance)
{
    const double bar = test_samples(candidate).are_enough ? fmin(sampled_margin * chance, max_sampled_bar)
                                                          : lone_margin * chance;
    return candidate->current_runs > 1 ? repeated_share * bar : bar;
}

static bool passes_alone(const struct candidate *candidate, double score, double chance)
{
    return score >= lone_bar(candidate, chance) || reaches(candidate, log(conclusive_ratio));
}

static void apply_bar(const struct candidates *candidates, double unit)
{
    struct arena scratch = {0};
    double *scores = NEW(&scratch, double, candidates->count);
    for (size_t i = 0; i < candidates->count; i++)
        scores[i] = own_score(candidates, &candidates->items[i], unit);
    const double chance = chance_score(candidates, scores);
    arena_release(&scratch);
    size_t votes = 0;
    for (const struct candidate *candidate = candidates->items;
         candidate < candidates->items + candidates->count; candidate++) {
        const double score = is_waiting(candidate) ? own_score(candidates, candidate, unit) : NAN;
        if (!isnan(score))
            votes += passes_alone(candidate, score, chance) ? GROUP_SIZE : score >= group_margin * chance;
    }
    const char *doubt =
        arena_printf(candidates->pair->arena, ". That can still be chance: %s would settle it",
                     missing_runs_text(candidates->pair).text);
    for (struct candidate *candidate = candidates->items; candidate < candidates->items + candidates->count;
         candidate++) {
        if (!is_waiting(candidate))
            continue;
        const double score = own_score(candidates, candidate, unit);
        const bool passes =
            votes >= GROUP_SIZE && (score >= chance || passes_alone(candidate, score, chance));
        candidate->evidence = passes ? BEYOND_TABLE : BEYOND_NOISE;
        candidate->bar_reason = passes ? "" : doubt;
    }
}

void promote_by_gains(const struct candidates *candidates, double scatter)
{
    for (size_t i = 0; i < candidates->count; i++)
        if (is_waiting(&candidates->items[i])) {
            apply_bar(candidates,
                      isnan(scatter) ? max_unit : clamp(scatters_per_unit * scatter, min_unit, max_unit));
            return;
        }
}
