/* The bar for `regressed` without history. Chance improves tests about as much as it worsens them, so the
 * table's largest gains show how far chance goes. */
#include <math.h>

#include "src/analysis/rules/noise/sample_test.h"
#include "src/stats/robust.h"

/* A score's unit is some scatters of the table's changes, within bounds, and at the upper bound if unknown.
 */
static const double scatters_per_unit = 2.3, min_unit = 0.01, max_unit = 0.04;

static const double sampling_errors = 1.5; /* that widen a row's unit */
static const double base_score = 0.5;      /* added to the gains' mean score */

/* The bars, as multiples of that sum: for a row with few samples, for one with enough, and for a group. */
static const double lone_margin = 5, sampled_margin = 3.5, group_margin = 2.2;
static const double repeated_share = 0.8; /* of the bar, for a change that two runs of current show */

/* Real gains raise the bar. With samples they cannot raise it above these scores: in a table, and among so
 * few tests that a gain says little of chance. */
static const double max_sampled_bar = 12, max_small_table_bar = 5;

/* A gain that is more times the next one is probably real, and counts only this much. */
static const double max_lone_gain = 6;

static double own_score(const struct candidates *candidates, const struct candidate *candidate, double unit)
{
    const double worsening = candidate->worsening - worsening_sign(candidate) * candidate->unrepeated;
    return (worsening - candidates->median_worsening) /
           hypot(unit, sampling_errors * sampling_error(candidate));
}

/* What a table's rows are held against. */
struct gains_bar {
    double unit;   /* of a score */
    double chance; /* the score that chance gives the table's most improved tests */
    double max_sampled;
};

static struct gains_bar measure_gains(const struct candidates *candidates, double scatter)
{
    struct gains_bar bar = {max_unit, base_score, max_small_table_bar};
    if (!isnan(scatter))
        bar = (struct gains_bar){clamp(scatters_per_unit * scatter, min_unit, max_unit), base_score,
                                 max_sampled_bar};
    struct arena scratch = {0};
    double *scores = NEW(&scratch, double, candidates->count);
    for (size_t i = 0; i < candidates->count; i++)
        scores[i] = own_score(candidates, &candidates->items[i], bar.unit);
    double gains[MIN_GROUP_ROWS] = {0};
    for (size_t rank = 0; rank < MIN(MIN_GROUP_ROWS, candidates->count); rank++)
        gains[rank] = fmax(-select_nth(scores, candidates->count, rank), 0);
    gains[0] = fmin(gains[0], max_lone_gain * (gains[1] + base_score));
    bar.chance += mean_of(gains, MIN_GROUP_ROWS) * (1 + log(candidates->metric_count) / 2);
    arena_release(&scratch);
    return bar;
}

/* Whether the row shows on its own that the table regressed. */
static bool passes_alone(const struct gains_bar *bar, const struct candidate *candidate, double score)
{
    const double needed = has_enough_samples(candidate) ? fmin(sampled_margin * bar->chance, bar->max_sampled)
                                                        : lone_margin * bar->chance;
    return score >= (candidate->current_runs > 1 ? repeated_share : 1) * needed ||
           change_reaches(candidate, log(CONCLUSIVE_RATIO));
}

static bool has_table_regressed(const struct candidates *candidates, const struct gains_bar *bar)
{
    size_t group = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        const struct candidate *candidate = &candidates->items[i];
        if (!is_likely_and_untested(candidate))
            continue;
        const double score = own_score(candidates, candidate, bar->unit);
        group += score >= group_margin * bar->chance;
        if (group >= MIN_GROUP_ROWS || passes_alone(bar, candidate, score))
            return true;
    }
    return false;
}

static void apply_bar(const struct candidates *candidates, struct gains_bar bar)
{
    const bool has_regressed = has_table_regressed(candidates, &bar);
    const char *doubt =
        arena_printf(candidates->pair->arena, ". %s: %s would settle it",
                     bar.chance > 2 * base_score ? "As other tests improved, that can be chance"
                                                 : "That can still be chance",
                     missing_runs_text(candidates).text);
    for (size_t i = 0; i < candidates->count; i++) {
        struct candidate *candidate = &candidates->items[i];
        if (!is_likely_and_untested(candidate))
            continue;
        const double score = own_score(candidates, candidate, bar.unit);
        const bool passes = has_regressed && (score >= bar.chance || passes_alone(&bar, candidate, score));
        set_bar_result(candidate, passes, passes ? NULL : doubt);
    }
}

void promote_by_gains(const struct candidates *candidates, double scatter)
{
    for (size_t i = 0; i < candidates->count; i++)
        if (is_likely_and_untested(&candidates->items[i])) {
            apply_bar(candidates, measure_gains(candidates, scatter));
            return;
        }
}
