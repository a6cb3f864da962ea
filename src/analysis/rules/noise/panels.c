#include "src/analysis/rules/noise/panels.h"

#include "src/base/intern.h"

/* The candidates that have the same runs. */
struct pattern_group {
    struct present_runs runs;
    struct candidate **candidates;
    size_t count;
};

struct pattern_groups VEC_OF(struct pattern_group);

/* Notes in `is_present` which runs of the window have a positive centre. Returns whether that changed it. */
static bool update_pattern(bool *is_present, struct run_window window, const double *centres)
{
    bool differs = false;
    for (size_t i = 0; i < window.count; i++)
        differs |= is_present[i] != (centres[window.run_indexes[i]] > 0);
    for (size_t i = 0; differs && i < window.count; i++)
        is_present[i] = centres[window.run_indexes[i]] > 0;
    return differs;
}

/* Writes the index of each candidate's group, and returns the groups with their runs and counts. */
static struct pattern_groups count_patterns(struct arena *arena, struct arena *scratch,
                                            const struct candidates *candidates, uint32_t *group_of)
{
    const struct run_window *window = &candidates->window;
    struct pattern_groups groups = {0};
    struct interner patterns = {0};
    bool *is_present = NEW(scratch, bool, window->count);
    for (size_t i = 0; i < candidates->count; i++) {
        const bool differs = update_pattern(is_present, *window, candidates->items[i].series->centres);
        group_of[i] = i && !differs
                          ? group_of[i - 1]
                          : intern_bytes(scratch, &patterns, is_present, window->count * sizeof(bool));
        if (group_of[i] >= groups.count)
            PUSH(scratch, &groups)->runs = select_present_runs(arena, window, is_present);
        groups.items[group_of[i]].count++;
    }
    return groups;
}

/* The list is in `scratch`, but what its groups point to is in `arena`. */
static struct pattern_groups group_by_pattern(struct arena *arena, struct arena *scratch,
                                              const struct candidates *candidates)
{
    uint32_t *group_of = NEW(scratch, uint32_t, candidates->count);
    const struct pattern_groups groups = count_patterns(arena, scratch, candidates, group_of);
    for (size_t i = 0; i < groups.count; i++) {
        groups.items[i].candidates = NEW(arena, struct candidate *, groups.items[i].count);
        groups.items[i].count = 0;
    }
    for (size_t i = 0; i < candidates->count; i++) {
        struct pattern_group *group = &groups.items[group_of[i]];
        group->candidates[group->count++] = &candidates->items[i];
    }
    return groups;
}

VECTORISED static void centre_and_turn_worse_up(struct panel values, const float *usual, const float *signs)
{
    for (size_t run = 0; run < values.run_count; run++) {
        float *row = panel_run(values, run);
        FOR_EACH_LANE(i, values.series_count)
            row[i] = (row[i] - usual[i]) * signs[i];
    }
}

static void fill_panel(struct arena *scratch, const struct run_window *window,
                       const struct candidate_panel *panel)
{
    const struct index_range before_current = {0, panel->runs.ranges.current.first};
    const double *centres[MAX_PANEL_SERIES];
    float usual[MAX_PANEL_SERIES], signs[MAX_PANEL_SERIES] = {0};
    for (size_t i = 0; i < panel->values.series_count; i++) {
        centres[i] = panel->candidates[i]->series->centres;
        signs[i] = (float)metric_worse_sign(panel->candidates[i]->series->metric);
    }
    size_t *indexes = NEW(scratch, size_t, panel->runs.count);
    for (size_t run = 0; run < panel->runs.count; run++)
        indexes[run] = window->run_indexes[panel->runs.positions[run]];
    panel_set_log_ratios(panel->values, centres, indexes, before_current.end - 1);
    panel_medians(scratch, panel_part(panel->values, before_current), usual);
    centre_and_turn_worse_up(panel->values, usual, signs);
}

struct candidate_panels make_candidate_panels(struct arena *arena, const struct candidates *candidates)
{
    struct arena scratch = {0};
    const struct pattern_groups groups = group_by_pattern(arena, &scratch, candidates);
    struct candidate_panels panels = {
        NEW(arena, struct candidate_panel, groups.count + candidates->count / MAX_PANEL_SERIES), 0};
    for (size_t i = 0; i < groups.count; i++) {
        const struct pattern_group *group = &groups.items[i];
        for (size_t first = 0; group->runs.ranges.current.first && first < group->count;
             first += MAX_PANEL_SERIES)
            panels.items[panels.count++] = (struct candidate_panel){
                panel_new(arena, MIN(group->count - first, MAX_PANEL_SERIES), group->runs.count), group->runs,
                .candidates = group->candidates + first};
    }
    for (size_t i = 0; i < panels.count; i++) {
        arena_rewind(&scratch);
        fill_panel(&scratch, &candidates->window, &panels.items[i]);
    }
    arena_release(&scratch);
    return panels;
}
