/* The live screen of `run`: a row for each series, whose interval narrows. */
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/fold.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/keys/sort.h"
#include "ui/tui/screens/measure/samples.h"
#include "ui/tui/screens/measure/status.h"
#include "ui/tui/widgets/pane.h"

enum { MIN_PLOT_WIDTH = 21, MAX_PLOT_WIDTH = 81, MIN_WIDTH_WITH_PLOT = 60, MIN_WIDTH_WITH_VALUES = 110 };
enum { PANE_ROWS = 5, MIN_ROWS_WITH_PANE = 17, MAX_HISTOGRAM_ROWS = 3 };

struct run_state {
    struct live_state live;
    bool shows_hidden, has_room_for_values;
    bool has_seen_end, is_worst_first;
};

/* The rows keep their places while they are measured. At the end the worst come first, unless the user has
 * put the cursor on one. */
static void refresh(struct explorer *explorer, struct screen *screen)
{
    (void)explorer;
    struct run_state *state = screen->state;
    if (state->live.progress->is_done && !state->has_seen_end) {
        state->has_seen_end = true;
        state->is_worst_first = !screen->list.is_anchored;
        state->live.reach = 0;
    }
    screen->list.remark_place = REMARK_IN_TITLE;
    struct table table =
        live_rows_table(&screen->content, state->live.progress, state->shows_hidden, state->is_worst_first);
    if (!state->has_room_for_values) { /* which the pane has too */
        table_hide_column(&screen->content, &table, "reference");
        table_hide_column(&screen->content, &table, "current");
    }
    screen_fill_list(screen, table);
    double needed = 0;
    for (size_t i = 0; i < screen->list.table.rows.count; i++) {
        const struct interval_plot plot = live_row_interval(screen->list.table.rows.items[i]);
        needed = fmax(needed, interval_reach(&plot));
    }
    state->live.reach = round_reach(needed, state->live.reach);
}

static struct styled_line details_line(struct arena *arena, const struct progress *progress)
{
    const struct paired_comparison *comparison = progress->comparison;
    struct styled_line line = {0};
    if (progress->is_done && comparison->pairs)
        styled_line_add(arena, &line, STYLE_PLAIN, "%zu pair%s", comparison->pairs,
                        plural(comparison->pairs));
    add_live_counts(arena, &line, progress, comparison);
    const struct failure_count *failures = &comparison->failures;
    if (failures->verdict != VERDICT_UNCHANGED && comparison->pairs)
        styled_line_add(arena, &line, failures->verdict == VERDICT_FAILED ? STYLE_BAD : STYLE_ODD,
                        "new side failed %zu time%s", failures->alone[SIDE_NEW],
                        plural(failures->alone[SIDE_NEW]));
    else if (comparison->dropped_pairs && comparison->pairs)
        styled_line_add(arena, &line, STYLE_ODD, "%zu pair%s dropped", comparison->dropped_pairs,
                        plural(comparison->dropped_pairs));
    return line;
}

/* Draws the list, and to its right the intervals, which take the width that the names leave. */
static void draw_rows(struct area area, struct list *list, double reach)
{
    const bool has_plots = area.width >= MIN_WIDTH_WITH_PLOT;
    grid_fit(&list->grid, area.width - (has_plots ? GRID_GAP + MAX(MIN_PLOT_WIDTH, area.width / 4) : 0));
    list_draw_fitted(list, area);
    const struct area plots = area_part(area, list->grid.width + GRID_GAP, 0, MAX_PLOT_WIDTH, area.height);
    if (!has_plots)
        return;
    draw_interval_axis(area_part(plots, 0, 0, plots.width, 1), reach);
    for (size_t i = 0, count = list_scroll(list, area); i < count; i++) {
        const struct grid_line line = list_line_in_sight(list, i);
        const struct interval_plot plot = live_row_interval(list->table.rows.items[line.shown_row]);
        if (line.kind != LINE_HEADING)
            draw_interval(area_part(plots, 0, 1 + (int32_t)i, plots.width, 1), &plot, reach);
    }
}

static void draw_pane(struct area area, const struct live_row *live, int32_t histogram_rows)
{
    struct arena *arena = area.canvas->arena;
    const struct styled_line verdict = live_row_line(arena, live);
    const struct box_plots boxes = box_plots_of_pairs(arena, live->row);
    int32_t y = draw_name_heading(area, live->row->test, "");
    y += draw_styled_line(area, y, 1, &verdict);
    if (live->row->values[SIDE_OLD].count && area.height - y >= SIDE_COUNT)
        draw_box_plots(area, y, &boxes, y == 2 ? histogram_rows : 0, false);
}

/* Before there are rows: what the two sides are. Returns the next y. */
static int32_t draw_sides(struct area area, int32_t y, const struct progress *progress)
{
    static const char *const names[SIDE_COUNT] = {"old", "new"};
    struct arena *arena = area.canvas->arena;
    for (enum pair_side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        const struct version *version = &progress->versions->items[progress->comparison->versions[side]];
        draw_text(area, 0, ++y, STYLE_FAINT, names[side]);
        const int32_t x = draw_text(area, BOX_NAME_WIDTH, y, STYLE_BOLD, version->label);
        if (version->commit)
            draw_text(
                area, x + GRID_GAP, y, STYLE_PLAIN,
                arena_printf(arena, "%.7s %s", version->commit, version->subject ? version->subject : ""));
    }
    if (progress->spec->build) {
        draw_text(area, 0, ++y, STYLE_FAINT, "build");
        draw_text(area, BOX_NAME_WIDTH, y, STYLE_PLAIN, progress->spec->build);
    }
    return y + 2;
}

static void draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    struct run_state *state = screen->state;
    const struct progress *progress = state->live.progress;
    screen->is_fresh = state->has_room_for_values == (area.width >= MIN_WIDTH_WITH_VALUES);
    state->has_room_for_values = area.width >= MIN_WIDTH_WITH_VALUES;
    screen_ensure_fresh(explorer, screen);
    const struct styled_line details = details_line(area.canvas->arena, progress);
    const struct failure_text failure = progress_failure(progress);
    struct list *list = &screen->list;
    int32_t y = draw_progress(area, progress, &details);
    if (!progress->comparison->rows.count)
        y = draw_sides(area, y, progress);
    if (failure.reason)
        y += 1 + draw_failure(area_part(area, 0, y, area.width, area.height - y), failure,
                              (area.height - y) / (list->outline.count ? 2 : 1));
    if (!list->outline.count)
        return;
    const int32_t spare = area.height - y - 2 - (int32_t)MIN(list->outline.count, INT16_MAX) - PANE_ROWS;
    const int32_t histogram_rows = MAX(MIN(spare / SIDE_COUNT, MAX_HISTOGRAM_ROWS), 0);
    const bool has_pane = !explorer->hides_pane && !failure.reason && area.height >= MIN_ROWS_WITH_PANE;
    const int32_t end = area.height - (has_pane ? PANE_ROWS + SIDE_COUNT * histogram_rows : 0);
    draw_rows(area_part(area, 0, y, area.width, end - y), list, state->live.reach);
    if (has_pane)
        draw_pane(area_part(area, 0, end, area.width, area.height - end), list_cursor_row(list),
                  histogram_rows);
}

static void open_samples(struct explorer *explorer)
{
    const struct live_row *live = list_anchor(&explorer->top->list);
    if (live)
        samples_screen_open(explorer, ((const struct live_state *)explorer->top->state)->progress, live);
}

static void toggle_hidden_rows(struct explorer *explorer)
{
    struct run_state *state = explorer->top->state;
    list_anchor(&explorer->top->list);
    state->shows_hidden = !state->shows_hidden;
    explorer->top->is_fresh = false;
}

/* The first row after the cursor's, and around the end, that has changed or failed; SIZE_MAX if none. */
static size_t next_changed_row(const struct list *list)
{
    for (size_t i = 1; i <= list->table.rows.count; i++) {
        const size_t index = (list->cursor + i) % list->table.rows.count;
        const enum verdict verdict =
            ((const struct live_row *)list->table.rows.items[index])->row->judgement.verdict;
        if (verdict != VERDICT_UNSURE && verdict != VERDICT_UNCHANGED)
            return index;
    }
    return SIZE_MAX;
}

static void go_to_changed_row(struct explorer *explorer)
{
    const size_t index = next_changed_row(&explorer->top->list);
    if (index == SIZE_MAX)
        explorer_message(explorer, "No row is known to have changed.");
    else
        list_go_to(&explorer->top->list, index);
}

static bool may_hide_changed_row(const struct explorer *explorer)
{
    const struct list *list = &explorer->top->list;
    return list->outline.count > (size_t)list->page_rows && next_changed_row(list) != SIZE_MAX;
}

static void open_profiles(struct explorer *explorer)
{
    live_open_profiles(explorer, NULL);
}

static const struct binding bindings[] = {
    {"Enter", "open", "the row's samples", open_samples, .hint = "Enter samples"},
    {"c", "next-changed", "the next row that has changed or failed", go_to_changed_row, .hint = "c changed",
     .is_hinted = may_hide_changed_row},
    {"a", "all", "show or hide the rows of secondary metrics", .act = toggle_hidden_rows},
    {"P", "profile", "the functions that grew, with --profile", open_profiles, .hint = "P profile",
     .is_hinted = live_has_profiles},
    {PANE_BINDING},
};

const struct screen_kind run_screen = {
    .title = "Run",
    .keymaps = {OWN_KEYS("Run", bindings), &sorting_keys, &searching_keys, &folding_keys, &moving_keys,
                &copy_and_save_keys},
    .state_size = sizeof(struct run_state),
    .searched_names = "test",
    .refresh = refresh,
    .draw = draw,
    .caption = live_caption,
};
