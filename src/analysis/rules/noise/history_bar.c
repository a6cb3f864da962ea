#include "src/analysis/rules/noise/history_bar.h"

#include <math.h>

#include "src/analysis/rules/noise/spikes.h"
#include "src/stats/robust.h"

static const double table_p = 0.02;   /* two-sided, and shared among all rows */
static const double shift_margin = 2; /* on the bar of a shift that one run shows: it may be the machine */

/* A spike below the threshold must not score high, however quiet its series is. */
static double min_spike_scale(double threshold, double typical_noise)
{
    return sqrt(pow(threshold / 3, 2) + pow(typical_noise / 2, 2));
}

/* The part of an excess that `width` runs show; NAN if a spike of that width is not its like. The second run
 * is another of current's, or else the one before current, unless that is the reference's. */
static double excess_of_width(const struct run_window *window, const struct series_noise *stats,
                              double excess, double unrepeated, size_t width)
{
    if (stats->current_runs > 1)
        return width > 1 ? excess - unrepeated : NAN;
    if (width == 1)
        return excess;
    const double sign = stats->current > stats->reference ? 1 : -1;
    const double between = window->has_run_between ? stats->values[window->history.end - 1] : NAN;
    return isnan(between) ? NAN : excess - fmax(sign * (stats->current - between), 0);
}

static double worse_excess(const struct candidates *candidates, const struct series_estimate *estimate,
                           size_t width)
{
    return is_likely_so_far(estimate->candidate)
               ? excess_of_width(&candidates->window, &estimate->stats, estimate->excess,
                                 estimate->candidate->unrepeated, width)
               : NAN;
}

/* The lowest of the `count` scores that is regressed; infinite unless the score at one of some ranks is rare
 * for that rank. Once that holds, a score counts if earlier runs had as high a one for at most a third as
 * many rows. Reorders the scores. */
static double lowest_regressed_score(const struct spike_scores *earlier, double *scores, size_t count,
                                     double metric_count, double scatter_ratio)
{
    /* Related tests spike together, so a large group needs a wider margin. */
    static const struct {
        size_t rank;
        double margin;
    } groups[] = {{1, 1}, {MIN_GROUP_ROWS, 1}, {10, 1.15}};
    double lowest = INFINITY;
    for (size_t i = 0; i < COUNT_OF(groups) && groups[i].rank <= count; i++) {
        const double bar =
            groups[i].margin * scatter_ratio * rare_spike_score(earlier, groups[i].rank, metric_count);
        lowest = select_nth(scores, count, count - groups[i].rank) >= bar ? fmin(bar, lowest) : lowest;
    }
    return isinf(lowest)
               ? lowest
               : fmin(usual_spike_score(earlier, (count + MIN_GROUP_ROWS - 1) / MIN_GROUP_ROWS), lowest);
}

static const char *spike_doubt(const struct candidate *candidate)
{
    return candidate->current_runs == 1 ? ", but can be a spike: 1 or 2 more runs would settle it"
                                        : ", but can still be chance: more runs would settle it";
}

/* For one width: the scores of the earlier runs, and of current for each estimate, or NAN. */
struct scores_of_width {
    struct spike_scores earlier;
    double *current;
};

static void promote_by_scores(struct arena *arena, const struct candidates *candidates,
                              const struct metric_noise *model, const struct scores_of_width *scores)
{
    const struct segment present =
        copy_without_gaps(arena, scores->current, (struct index_range){0, model->estimates.count});
    if (!present.count)
        return;
    const double bar = lowest_regressed_score(&scores->earlier, present.values, present.count,
                                              candidates->metric_count, model->scatter_ratio);
    for (size_t i = 0; i < model->estimates.count; i++) {
        struct candidate *candidate = model->estimates.items[i].candidate;
        const bool passes = scores->current[i] >= bar;
        if (!isnan(scores->current[i]) && is_likely_so_far(candidate))
            set_bar_result(candidate, passes, passes ? NULL : spike_doubt(candidate));
    }
}

static bool any_has_width(const struct candidates *candidates, const struct metric_noise *model, size_t width)
{
    for (size_t i = 0; i < model->estimates.count; i++)
        if (!isnan(worse_excess(candidates, &model->estimates.items[i], width)))
            return true;
    return false;
}

static void promote_by_spikes(const struct candidates *candidates, const struct metric_noise *model)
{
    const size_t runs = candidates->window.history.end;
    struct arena arena = {0}, scratch = {0};
    struct scores_of_width widths[MAX_SPIKE_WIDTH], *end = widths;
    for (size_t width = 1; width <= MAX_SPIKE_WIDTH; width++)
        if (any_has_width(candidates, model, width))
            *end++ = (struct scores_of_width){spike_scores_new(&arena, runs, width),
                                              NEW(&arena, double, model->estimates.count)};
    for (size_t i = 0; end != widths && i < model->estimates.count; i++, arena_rewind(&scratch)) {
        const struct series_estimate *estimate = &model->estimates.items[i];
        const struct spiky_series series =
            spiky_series_new(&scratch, estimate->stats.values, runs,
                             min_spike_scale(estimate->candidate->threshold, model->typical_noise));
        for (struct scores_of_width *scores = widths; scores != end; scores++)
            scores->current[i] = worse_excess(candidates, estimate, scores->earlier.width) /
                                 spike_scores_add(&scores->earlier, &series);
    }
    for (const struct scores_of_width *scores = widths; scores != end; scores++)
        promote_by_scores(&arena, candidates, model, scores);
    arena_release(&scratch);
    arena_release(&arena);
}

/* Whether repeated runs settle a change among `row_count`. */
static bool is_settled_by_repeats(size_t runs, double p, double row_count)
{
    return runs >= MIN_RUNS_PER_SIDE && p * row_count <= table_p;
}

void promote_by_history(const struct candidates *candidates, const struct metric_noise *model)
{
    promote_by_spikes(candidates, model);
    for (size_t i = 0; i < model->estimates.count; i++) {
        const struct series_estimate *estimate = &model->estimates.items[i];
        struct candidate *candidate = estimate->candidate;
        if (is_likely_so_far(candidate) &&
            is_settled_by_repeats(candidate->current_runs, estimate->p,
                                  (double)candidates->count * candidates->metric_count))
            set_bar_result(candidate, true, ", and repeated runs agree");
    }
}

void promote_shift_by_history(struct candidates *candidates, const struct metric_noise *model, double excess,
                              double p)
{
    const struct series_noise *effects = &model->effects;
    const struct run_window *window = &candidates->window;
    struct shift_estimate *shift = &candidates->shift;
    struct arena scratch = {0};
    const double sign = effects->current > effects->reference ? 1 : -1;
    const double unrepeated =
        unrepeated_part(copy_without_gaps(&scratch, effects->values, window->current), sign);
    double *upward = NEW(&scratch, double, window->history.end);
    for (size_t run = 0; run < window->history.end; run++)
        upward[run] = sign * effects->values[run];
    const struct spiky_series series = spiky_series_new(
        &scratch, upward, window->history.end, min_spike_scale(candidates->threshold, model->typical_noise));
    for (size_t width = 1; width <= MAX_SPIKE_WIDTH; width++) {
        struct spike_scores earlier = spike_scores_new(&scratch, window->history.end, width);
        const double score =
            excess_of_width(window, effects, excess, unrepeated, width) / spike_scores_add(&earlier, &series);
        shift->is_tested_against_bar = shift->is_tested_against_bar || !isnan(score);
        if (!isnan(score) && score >= (width > 1 ? 1 : shift_margin) *
                                          rare_spike_score(&earlier, 1, candidates->metric_count)) {
            shift->evidence = BEYOND_TABLE;
            shift->is_repeated = width > 1;
        }
    }
    if (is_settled_by_repeats(effects->current_runs, p, candidates->metric_count)) {
        shift->evidence = BEYOND_TABLE;
        shift->is_repeated = true;
    }
    arena_release(&scratch);
}
