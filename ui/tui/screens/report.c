/* The first screen: what changed, worst first. */
#include "ui/tui/screens/report/report.h"

#include "ui/tui/current_report.h"
#include "ui/tui/reload.h"
#include "ui/tui/screens/report/pane.h"
#include "ui/tui/screens/test/test.h"
#include "ui/views/compare/columns.h"
#include "ui/views/report/columns.h"
#include "ui/views/report/totals.h"

enum { PANE_HEIGHT = 8, LOWEST_WITH_PANE = 17, MAX_SHIFTS = 3 };

static const char *const welcome[] = {
    "The cache holds no runs yet. Store some:   benchtop import PATH",
    "Or look at files without storing them:     benchtop PATH",
    "Or look around in sample data:             benchtop demo",
};

static void configure(struct screen *screen, const struct explorer_config *config)
{
    struct report_state *state = screen->state;
    state->metrics = config->selection.metrics;
    state->verdicts = config->shows_all ? EVERY_ROW : NOTABLE_VERDICTS;
    screen->list.sorting = config->sorting;
    query_set(&screen->list.filter, config->selection.filter->text);
}

static struct verdict_summary view_of(const struct explorer *explorer, struct screen *screen,
                                      uint32_t verdicts)
{
    const struct report_state *state = screen->state;
    const struct selection selection = {&screen->list.filter.pattern, state->metrics};
    return summarise_column(&screen->view, explorer->report, shown_reference(explorer), &selection, verdicts);
}

static void refresh(struct explorer *explorer, struct screen *screen)
{
    struct report_state *state = screen->state;
    state->shown = state->verdicts;
    state->view = explorer->report ? view_of(explorer, screen, state->shown) : (struct verdict_summary){0};
    if (explorer->report && !state->view.rows.count && state->shown == NOTABLE_VERDICTS) {
        state->shown = ALL_VERDICTS;
        state->view = view_of(explorer, screen, state->shown);
    }
    screen_fill_list(screen, summary_table(&screen->view, &state->view));
}

static void show_verdicts(struct screen *screen, uint32_t verdicts)
{
    ((struct report_state *)screen->state)->verdicts = verdicts;
    screen->is_fresh = false;
}

static bool unfold(struct explorer *explorer, struct screen *screen)
{
    const uint32_t chosen = ((const struct report_state *)screen->state)->verdicts;
    show_verdicts(screen, EVERY_ROW);
    screen_freshen(explorer, screen);
    if (!list_find(&screen->list, 0, 1)) {
        show_verdicts(screen, chosen);
        return false;
    }
    explorer_message(explorer, "Found among the rows that were folded away; a folds them again.");
    return true;
}

void report_add_narrowing(struct arena *arena, struct styled_line *styled_line,
                          const struct report_state *state, size_t machines)
{
    if (state->metrics.count)
        styled_line_add(arena, styled_line, STYLE_ODD | STYLE_BOLD, "metric: %s",
                        texts_join(arena, &state->metrics, ", "));
    if (machines > 1)
        styled_line_add(arena, styled_line, STYLE_FAINT, "M: %zu machines", machines);
}

/* Returns the next y. */
static int32_t draw_totals(struct area area, const struct report_state *state, size_t machines)
{
    struct arena *arena = area.canvas->arena;
    const struct verdict_summary *view = &state->view;
    struct styled_line verdicts = verdict_line(arena, view, state->shown);
    const struct styled_line geomeans = geomean_line(arena, &view->tally);
    if (state->shown != EVERY_ROW &&
        view->minor_rows + view->muted_rows + tally_count(&view->tally, ALL_VERDICTS & ~state->shown))
        styled_line_add(arena, &verdicts, STYLE_FAINT, "a: all");

    if (comparison_is_side_by_side(view->comparison))
        styled_line_add(arena, &verdicts, STYLE_FAINT, "(in current; < > move it)");
    if (view->against == BASELINE)
        styled_line_add(arena, &verdicts, STYLE_ODD | STYLE_BOLD, "against baseline");
    if (!view->comparison->run_sets[PREVIOUS].order)
        styled_line_add(arena, &verdicts, STYLE_PLAIN, "(nothing earlier to compare with)");
    report_add_narrowing(arena, &verdicts, state, machines);
    const struct styled_line legend = compare_legend(arena, view->comparison);
    int32_t y = 0;
    for (size_t i = 0; i < MIN(view->shifts.count, MAX_SHIFTS); i++) {
        const struct styled_line shift = shift_line(arena, &view->shifts.items[i]);
        const struct styled_line headline = {shift.items, 1, 0};
        y += draw_styled_line(area, y, 2, i + 1 == view->shifts.count ? &shift : &headline);
    }
    y += MAX(draw_styled_line(area, y, 2, &verdicts), 1);
    y += draw_styled_line(area, y, 1, &geomeans);
    return y + draw_styled_line(area, y, 3, &legend);
}

static void draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    for (size_t i = 0; !explorer->report && i < COUNT_OF(welcome); i++)
        draw_text(area, 1, 1 + (int32_t)i, STYLE_PLAIN, welcome[i]);
    if (!explorer->report)
        return;
    const struct comparison_row *row = list_row(&screen->list);
    const int32_t y = draw_totals(area, screen->state, explorer->workspace->machines.count);
    const struct area pane = draw_list_above_pane(explorer, area, y, &screen->list,
                                                  area.height >= LOWEST_WITH_PANE ? PANE_HEIGHT : 0);
    if (pane.height)
        draw_report_pane(pane, row);
    if (!row)
        draw_wrapped(
            area, y + 1, 2, STYLE_PLAIN,
            "No row is left. Esc drops the filter, m chooses the metric, and a shows every verdict.");
}

static void open_test(struct explorer *explorer)
{
    const struct comparison_row *row = list_anchor(&explorer->top->list);
    if (row)
        test_screen_open(explorer, row->series);
}

static void toggle_all(struct explorer *explorer)
{
    const struct report_state *state = explorer->top->state;
    show_verdicts(explorer->top, state->verdicts == EVERY_ROW ? NOTABLE_VERDICTS : EVERY_ROW);
}

static struct cursor_item cursor_item(const struct explorer *explorer, const struct screen *screen)
{
    return report_cursor_item(explorer, list_row(&screen->list));
}

static const struct binding bindings[] = {
    {"Enter", "open", "the test's history and samples", open_test, .hint = "Enter samples"},
    {"a", "all", "show or fold the unchanged and minor rows", .act = toggle_all},
    {"m", "metric", "choose the metric", .act_with = report_menu_open, METRIC_MENU, "m metric"},
    {"v", "verdicts", "choose the verdicts", .act_with = report_menu_open, VERDICT_MENU},
    {"M", "machine", "choose the machine", .act_with = report_menu_open, MACHINE_MENU},
    PANE_BINDING,
    RELOAD_BINDING,
};

static const struct keymap report_keys = KEYMAP("Report", bindings);

const struct screen_kind report_screen = {
    .title = "Report",
    .keymaps = {&report_keys, &order_keys, &triage_keys, &open_profile_keys, &sorting_keys, &searching_keys,
                &moving_keys, &copy_and_save_keys},
    .state_size = sizeof(struct report_state),
    .searched = "test",
    .configure = configure,
    .refresh = refresh,
    .draw = draw,
    .cursor_item = cursor_item,
    .unfold = unfold,
};
