#include "src/analysis/rules/noise/history_bar.h"

#include <math.h>

#include "src/stats/panel/spikes.h"
#include "src/stats/robust.h"

enum { LARGE_GROUP_ROWS = 10 };

static const double table_p = 0.02;   /* two-sided, and shared among all rows */
static const double shift_margin = 2; /* on the bar of a shift that one run shows: it may be the machine */

/* A spike below the threshold must not score high, however quiet its series is. */
static float min_spike_scale(double threshold, double typical_noise)
{
    return (float)sqrt(pow(threshold / 3, 2) + pow(typical_noise / 2, 2));
}

/* The part of an excess that `width` runs show; NAN if a spike of that width is not its like. The second run
 * is another of current's, or else the one before current, unless that is the reference's. */
static double excess_of_width(const struct run_window *window, const struct series_estimate *estimate,
                              double excess, double unrepeated, size_t width)
{
    const struct series_noise *stats = &estimate->stats;
    if (stats->current_runs > 1)
        return width > 1 ? excess - unrepeated : NAN;
    if (width == 1)
        return excess;
    const double sign = stats->current > stats->reference ? 1 : -1;
    const double between = window->has_run_between ? estimate->last_history_value : NAN;
    return isnan(between) ? NAN : excess - fmax(sign * (stats->current - between), 0);
}

static double worse_excess(const struct candidates *candidates, const struct series_estimate *estimate,
                           size_t width)
{
    return is_likely_so_far(estimate->candidate)
               ? excess_of_width(&candidates->window, estimate, estimate->excess,
                                 estimate->candidate->unrepeated, width)
               : NAN;
}

/* Once a table with `count` likely rows has passed, a row needs only the earlier runs' usual score at this
 * rank. */
static size_t usual_rank(size_t count)
{
    return (count + MIN_GROUP_ROWS - 1) / MIN_GROUP_ROWS;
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
    } groups[] = {{1, 1}, {MIN_GROUP_ROWS, 1}, {LARGE_GROUP_ROWS, 1.15}};
    double lowest = INFINITY;
    for (size_t i = 0; i < COUNT_OF(groups) && groups[i].rank <= count; i++) {
        const double bar =
            groups[i].margin * scatter_ratio * rare_spike_score(earlier, groups[i].rank, metric_count);
        lowest = select_nth(scores, count, count - groups[i].rank) >= bar ? fmin(bar, lowest) : lowest;
    }
    return isinf(lowest) ? lowest : fmin(usual_spike_score(earlier, usual_rank(count)), lowest);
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
    size_t count; /* how many estimates have an excess; those without a spike scale get no score */
};

static void promote_by_scores(struct arena *arena, const struct candidates *candidates,
                              const struct metric_noise *model, const struct scores_of_width *scores)
{
    struct segment present = {NEW(arena, double, scores->count), 0};
    for (size_t i = 0; i < model->estimates.count; i++)
        if (!isnan(scores->current[i]))
            present.values[present.count++] = scores->current[i];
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

/* Starts the scores with the excesses of current, which score_panel() then divides by the spike scales. */
static struct scores_of_width start_scores(struct arena *arena, const struct candidates *candidates,
                                           const struct metric_noise *model, size_t width)
{
    struct scores_of_width scores = {.current = NEW(arena, double, model->estimates.count)};
    for (size_t i = 0; i < model->estimates.count; i++) {
        scores.current[i] = worse_excess(candidates, &model->estimates.items[i], width);
        scores.count += isnan(scores.current[i]) ? 0 : 1;
    }
    scores.earlier = spike_scores_new(arena, candidates->window.ranges.history.end, width,
                                      MAX(MIN(scores.count, LARGE_GROUP_ROWS), usual_rank(scores.count)));
    return scores;
}

static void score_panel(struct arena *scratch, const struct metric_noise *model,
                        const struct candidate_panel *panel, struct scores_of_width widths[MAX_SPIKE_WIDTH])
{
    float min_scales[MAX_PANEL_SERIES], scales[MAX_PANEL_SERIES];
    for (size_t i = 0; i < panel->values.series_count; i++)
        min_scales[i] = min_spike_scale(panel->candidates[i]->threshold, model->typical_noise);
    const struct spiky_panel history = spiky_panel_new(
        scratch, panel_part(panel->values, panel->runs.ranges.history), panel->runs.positions, min_scales);
    for (struct scores_of_width *scores = widths; scores < widths + MAX_SPIKE_WIDTH; scores++) {
        if (!scores->count)
            continue;
        spike_scores_add(&scores->earlier, &history, scales);
        double *current = scores->current + (panel->estimates - model->estimates.items);
        for (size_t i = 0; i < panel->values.series_count; i++)
            current[i] /= scales[i];
    }
}

static void promote_by_spikes(const struct candidates *candidates, const struct metric_noise *model)
{
    struct arena arena = {0}, scratch = {0};
    struct scores_of_width widths[MAX_SPIKE_WIDTH];
    size_t count = 0;
    for (size_t i = 0; i < MAX_SPIKE_WIDTH; i++) {
        widths[i] = start_scores(&arena, candidates, model, i + 1);
        count += widths[i].count;
    }
    for (size_t i = 0; count && i < model->panels.count; i++, arena_rewind(&scratch))
        if (model->panels.items[i].estimates)
            score_panel(&scratch, model, &model->panels.items[i], widths);
    for (size_t i = 0; i < MAX_SPIKE_WIDTH; i++)
        promote_by_scores(&arena, candidates, model, &widths[i]);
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

/* unrepeated_part() of the effects of current's runs. */
static double unrepeated_effect(struct arena *scratch, const struct metric_noise *model, double sign)
{
    const struct panel current = panel_part(model->effect_values, model->effect_runs.ranges.current);
    const struct segment runs = {NEW(scratch, double, current.run_count), current.run_count};
    for (size_t run = 0; run < runs.count; run++)
        runs.values[run] = current.values[run];
    return unrepeated_part(runs, sign);
}

void promote_shift_by_history(struct candidates *candidates, const struct metric_noise *model, double excess,
                              double p)
{
    const struct series_noise *effects = &model->effects.stats;
    const struct run_window *window = &candidates->window;
    struct shift_estimate *shift = &candidates->shift;
    struct arena scratch = {0};
    const float sign = effects->current > effects->reference ? 1 : -1;
    const float min_scale = min_spike_scale(candidates->threshold, model->typical_noise);
    const double unrepeated = unrepeated_effect(&scratch, model, sign);
    const struct panel upward = panel_new(&scratch, 1, effects->history_runs);
    for (size_t run = 0; run < upward.run_count; run++)
        upward.values[run] = sign * model->effect_values.values[run];
    const struct spiky_panel history =
        spiky_panel_new(&scratch, upward, model->effect_runs.positions, &min_scale);
    for (size_t width = 1; width <= MAX_SPIKE_WIDTH; width++) {
        struct spike_scores earlier = spike_scores_new(&scratch, window->ranges.history.end, width, 1);
        float scale;
        spike_scores_add(&earlier, &history, &scale);
        const double score = excess_of_width(window, &model->effects, excess, unrepeated, width) / scale;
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
