#include "src/analysis/rules/noise/metric_noise.h"

#include <math.h>
#include <string.h>

#include "src/stats/panel/effects.h"
#include "src/stats/robust.h"
#include "src/stats/run_effect.h"

enum {
    MIN_DEGREES = MIN_RUNS_PER_SIDE - 1,
    PRIOR_DEGREES = 5, /* the weight of the typical noise of the other tests */
};

static const double calm_scatter = 0.9; /* the median offset in a calm run, in standard deviations */

/* The effect of each run of the window; NAN where the run has too few tests. */
static float *estimate_run_effects(struct arena *arena, const struct candidate_panels *panels,
                                   const struct candidates *candidates)
{
    float *effects = NEW(arena, float, candidates->window.count);
    float *offsets = panel_new(arena, 1, candidates->count).values;
    size_t *next_runs = NEW(arena, size_t, panels->count);
    for (size_t position = 0; position < candidates->window.count; position++) {
        size_t count = 0;
        for (size_t i = 0; i < panels->count; i++) {
            const struct candidate_panel *panel = &panels->items[i];
            if (next_runs[i] == panel->runs.count || panel->runs.positions[next_runs[i]] != position)
                continue;
            memcpy(offsets + count, panel_run(panel->values, next_runs[i]++),
                   panel->values.series_count * sizeof *offsets);
            count += panel->values.series_count;
        }
        effects[position] = panel_run_effect(offsets, count);
    }
    return effects;
}

/* The effects in some of the window's runs, as a panel of one series. */
static struct panel effects_in_runs(struct arena *arena, const float *effects,
                                    const struct present_runs *runs)
{
    const struct panel panel = panel_new(arena, 1, runs->count);
    for (size_t run = 0; run < runs->count; run++)
        panel.values[run] = effects[runs->positions[run]];
    return panel;
}

/* See `last_history_value` in struct series_estimate. */
static double last_history_value(const struct run_window *window, struct panel panel,
                                 const struct present_runs *runs, size_t series)
{
    const size_t end = runs->ranges.history.end;
    return end && runs->positions[end - 1] + 1U == window->ranges.history.end
               ? panel_run(panel, end - 1)[series]
               : NAN;
}

static void estimate_noise_of_effects(struct arena *arena, struct metric_noise *model,
                                      const struct candidates *candidates, const float *effects)
{
    const struct run_window *window = &candidates->window;
    bool *is_present = NEW(arena, bool, window->count);
    for (size_t i = 0; i < window->count; i++)
        is_present[i] = !isnan(effects[i]);
    model->effect_runs = select_present_runs(arena, window, is_present);
    if (noise_degrees(model->effect_runs.ranges) < MIN_DEGREES)
        return;
    model->effect_values = effects_in_runs(arena, effects, &model->effect_runs);
    estimate_series_noise(arena, model->effect_values, model->effect_runs.ranges, &candidates->min_noise,
                          &model->effects.stats);
    model->effects.last_history_value =
        last_history_value(window, model->effect_values, &model->effect_runs, 0);
}

/* Removes the effects, if known, from the panel, and adds an estimate for each of its series. */
static void estimate_panel(struct arena *scratch, struct metric_noise *model, const struct run_window *window,
                           struct candidate_panel *panel, const float *effects)
{
    const struct panel values = panel->values;
    const struct run_ranges ranges = panel->runs.ranges;
    float current[MAX_PANEL_SERIES], reference[MAX_PANEL_SERIES];
    double min_noises[MAX_PANEL_SERIES];
    panel_medians(scratch, panel_part(values, ranges.current), current);
    panel_medians(scratch, panel_part(values, ranges.reference), reference);
    if (model->effects.stats.degrees)
        panel_remove_effects(scratch, values, effects_in_runs(scratch, effects, &panel->runs).values,
                             ranges.history.end);
    for (size_t i = 0; i < values.series_count; i++)
        min_noises[i] = panel->candidates[i]->min_noise;
    struct series_noise stats[MAX_PANEL_SERIES];
    estimate_series_noise(scratch, values, ranges, min_noises, stats);
    panel->estimates = model->estimates.items + model->estimates.count;
    for (size_t i = 0; i < values.series_count; i++)
        model->estimates.items[model->estimates.count++] = (struct series_estimate){
            panel->candidates[i], stats[i],
            .shared_change = ((double)current[i] - reference[i]) - (stats[i].current - stats[i].reference),
            .last_history_value = last_history_value(window, values, &panel->runs, i)};
}

static void shrink_noise_to_median(struct arena *arena, struct metric_noise *model)
{
    const size_t count = model->estimates.count, prior = MIN(count - 1, PRIOR_DEGREES);
    double *noises = NEW(arena, double, count);
    for (size_t i = 0; i < count; i++)
        noises[i] = model->estimates.items[i].stats.noise;
    model->typical_noise = select_median(noises, count);
    for (size_t i = 0; i < count; i++) {
        struct series_noise *stats = &model->estimates.items[i].stats;
        const double squares =
            (double)stats->degrees * pow(stats->noise, 2) + (double)prior * pow(model->typical_noise, 2);
        stats->degrees += prior;
        stats->noise = sqrt(squares / (double)stats->degrees);
    }
}

/* Returns `scatter_ratio`, from the series with one current run; with more, the noise has their scatter. */
static double estimate_scatter_ratio(struct arena *arena, const struct metric_noise *model)
{
    double *sizes = NEW(arena, double, model->estimates.count);
    size_t count = 0;
    for (size_t i = 0; i < model->estimates.count; i++) {
        const struct series_noise *stats = &model->estimates.items[i].stats;
        if (stats->current_runs == 1 && stats->history_runs)
            sizes[count++] = fabs(stats->current - stats->latest_level) / stats->noise;
    }
    return count >= MIN_RUN_EFFECT_TESTS ? fmax(select_median(sizes, count) / calm_scatter, 1) : 1;
}

struct metric_noise estimate_metric_noise(struct arena *arena, const struct candidates *candidates)
{
    const struct run_window *window = &candidates->window;
    struct metric_noise model = {0};
    if (window->count <= MIN_RUNS_PER_SIDE)
        return model;
    model.panels = make_candidate_panels(arena, candidates);
    const float *effects = estimate_run_effects(arena, &model.panels, candidates);
    estimate_noise_of_effects(arena, &model, candidates, effects);
    model.estimates.items = NEW(arena, struct series_estimate, candidates->count);
    struct arena scratch = {0};
    for (size_t i = 0; i < model.panels.count; i++, arena_rewind(&scratch))
        if (noise_degrees(model.panels.items[i].runs.ranges) >= MIN_DEGREES)
            estimate_panel(&scratch, &model, window, &model.panels.items[i], effects);
    arena_release(&scratch);
    if (!model.estimates.count)
        return model;
    shrink_noise_to_median(arena, &model);
    model.scatter_ratio = estimate_scatter_ratio(arena, &model);
    return model;
}
