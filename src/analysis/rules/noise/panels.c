#include "src/analysis/rules/noise/panels.h"

#include "src/base/intern.h"

/* Sorts candidates into panels by the runs that they have. */
struct panel_builder {
    struct arena *arena;
    const struct run_window *window;
    struct candidate_panels panels;
    struct interner patterns; /* each has a bool for each run of the window: whether the series has it */
    VEC(size_t) last_panels;  /* for each pattern, the index of its newest panel */

    /* The pattern of the last series, and its number: */
    bool *is_present;
    uint32_t pattern;
};

/* The number of the pattern of a series' runs; see `patterns`. Most series have the pattern of the last. */
static uint32_t find_pattern(struct panel_builder *builder, const double *centres)
{
    const struct run_window window = *builder->window;
    bool *is_present = builder->is_present, differs = !builder->patterns.keys.count;
    for (size_t i = 0; i < window.count; i++)
        differs |= is_present[i] != (centres[window.run_indexes[i]] > 0);
    if (!differs)
        return builder->pattern;
    for (size_t i = 0; i < window.count; i++)
        is_present[i] = centres[window.run_indexes[i]] > 0;
    return builder->pattern =
               intern_bytes(builder->arena, &builder->patterns, is_present, window.count * sizeof(bool));
}

/* The panel with room for a series that has these centres. */
static struct candidate_panel *panel_for_centres(struct panel_builder *builder, const double *centres)
{
    struct candidate_panels *panels = &builder->panels;
    const uint32_t pattern = find_pattern(builder, centres);
    struct present_runs runs;
    if (pattern == builder->last_panels.count) {
        PUSH(builder->arena, &builder->last_panels);
        runs = select_present_runs(builder->arena, builder->window, builder->is_present);
    } else {
        struct candidate_panel *last = &panels->items[builder->last_panels.items[pattern]];
        if (last->values.series_count < MAX_PANEL_SERIES)
            return last;
        runs = last->runs;
    }
    builder->last_panels.items[pattern] = panels->count;
    struct candidate_panel *panel = PUSH(builder->arena, panels);
    panel->runs = runs;
    return panel;
}

VECTORISED static void centre_and_turn_worse_up(struct panel values, const float *usual, const float *signs)
{
    for (size_t run = 0; run < values.run_count; run++) {
        float *row = panel_run(values, run);
        FOR_EACH_LANE(i, values.series_count)
            row[i] = (row[i] - usual[i]) * signs[i];
    }
}

static void fill_panel(struct arena *arena, struct arena *scratch, const struct run_window *window,
                       struct candidate_panel *panel)
{
    const struct index_range before_current = {0, panel->runs.roles.current.first};
    const double *centres[MAX_PANEL_SERIES];
    float usual[MAX_PANEL_SERIES], signs[MAX_PANEL_SERIES];
    for (size_t i = 0; i < panel->values.series_count; i++) {
        centres[i] = panel->candidates[i]->series->centres;
        signs[i] = (float)metric_worse_sign(panel->candidates[i]->series->metric);
    }
    size_t *indexes = NEW(scratch, size_t, panel->runs.count);
    for (size_t run = 0; run < panel->runs.count; run++)
        indexes[run] = window->run_indexes[panel->runs.positions[run]];
    panel->values = panel_new(arena, panel->values.series_count, panel->runs.count);
    panel_set_log_ratios(panel->values, centres, indexes, before_current.end - 1);
    panel_medians(scratch, panel_part(panel->values, before_current), usual);
    centre_and_turn_worse_up(panel->values, usual, signs);
}

struct candidate_panels make_candidate_panels(struct arena *arena, const struct candidates *candidates)
{
    const struct run_window *window = &candidates->window;
    struct panel_builder builder = {arena, window, .is_present = NEW(arena, bool, window->count)};
    for (size_t i = 0; i < candidates->count; i++) {
        struct candidate_panel *panel = panel_for_centres(&builder, candidates->items[i].series->centres);
        panel->candidates[panel->values.series_count++] = &candidates->items[i];
    }
    struct candidate_panels panels = {builder.panels.items, 0, builder.panels.count};
    struct arena scratch = {0};
    for (size_t i = 0; i < builder.panels.count; i++, arena_rewind(&scratch))
        if (builder.panels.items[i].runs.roles.current.first) {
            fill_panel(arena, &scratch, window, &builder.panels.items[i]);
            panels.items[panels.count++] = builder.panels.items[i];
        }
    arena_release(&scratch);
    return panels;
}
