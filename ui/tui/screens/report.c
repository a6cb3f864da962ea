/* The Report tab, which is the first screen: what changed, worst first. */
#include "ui/tui/current_report.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/keys/open_profile.h"
#include "ui/tui/keys/orders.h"
#include "ui/tui/keys/sort.h"
#include "ui/tui/reload.h"
#include "ui/tui/screens/machines.h"
#include "ui/tui/screens/metric_menu.h"
#include "ui/tui/screens/test/test.h"
#include "ui/tui/screens/triage/notes.h"
#include "ui/tui/widgets/box_plots.h"
#include "ui/tui/widgets/menu.h"
#include "ui/views/catalog/notes.h"
#include "ui/views/compare/columns.h"
#include "ui/views/history/commits.h"
#include "ui/views/report/columns.h"
#include "ui/views/report/totals.h"

enum { PANE_ROWS = 8, MIN_ROWS_WITH_PANE = 17, MAX_SHIFTS = 3 };

struct report_state {
    uint32_t verdicts; /* the explorer's `shown_verdicts`, or all if the default would leave no row */
    struct verdict_summary summary;
};

static const char *const welcome[] = {
    "The cache holds no runs yet. Store some:   benchtop import PATH",
    "Or look at files without storing them:     benchtop PATH",
    "Or look around in sample data:             benchtop demo",
};

static void configure(struct screen *screen, const struct explorer_config *config)
{
    screen->list.sorting = config->sorting;
    row_pattern_set(&screen->list.filter, config->selection.filter->text);
}

static struct verdict_summary summarise_report(const struct explorer *explorer, struct screen *screen,
                                               uint32_t verdicts)
{
    const struct selection selection = {&screen->list.filter.pattern, explorer->metrics};
    return summarise_column(&screen->content, explorer->report, shown_reference(explorer), &selection,
                            verdicts);
}

static void refresh(struct explorer *explorer, struct screen *screen)
{
    struct report_state *state = screen->state;
    state->verdicts = explorer->shown_verdicts;
    state->summary =
        explorer->report ? summarise_report(explorer, screen, state->verdicts) : (struct verdict_summary){0};
    if (explorer->report && !state->summary.rows.count && !summary_folded_rows(&state->summary) &&
        (state->verdicts == NOTABLE_VERDICTS || state->verdicts == NOTABLE_AND_SHIFTED_ROWS)) {
        state->verdicts = ALL_VERDICTS;
        state->summary = summarise_report(explorer, screen, state->verdicts);
    }
    screen_fill_list(screen, summary_table(&screen->content, &state->summary));
}

static void show_verdicts(struct explorer *explorer, uint32_t verdicts)
{
    explorer->shown_verdicts = verdicts;
    explorer->top->is_fresh = false;
}

static bool search_folded(struct explorer *explorer, struct screen *screen)
{
    const uint32_t chosen = explorer->shown_verdicts;
    show_verdicts(explorer, EVERY_ROW);
    screen_ensure_fresh(explorer, screen);
    if (!list_find(&screen->list, 0, 1)) {
        show_verdicts(explorer, chosen);
        return false;
    }
    explorer_message(explorer, "Found among the rows that were folded away; a folds them again.");
    return true;
}

/* Draws the whole run's shifts, the counts of verdicts, the means and the legend. Returns the next y. */
static int32_t draw_totals(const struct explorer *explorer, const struct report_state *state,
                           struct area area)
{
    struct arena *arena = area.canvas->arena;
    const struct verdict_summary *summary = &state->summary;
    struct styled_line verdicts = verdict_line(arena, summary, state->verdicts);
    const struct styled_line geomeans = geomean_line(arena, &summary->tally);
    if (state->verdicts != EVERY_ROW && summary->minor_rows + summary->muted_rows +
                                            tally_count(&summary->tally, ALL_VERDICTS & ~state->verdicts))
        styled_line_add(arena, &verdicts, STYLE_FAINT, "a: all");

    if (comparison_is_side_by_side(summary->comparison))
        styled_line_add(arena, &verdicts, STYLE_FAINT, "(in current; < > move it)");
    if (summary->against == BASELINE)
        styled_line_add(arena, &verdicts, STYLE_ODD | STYLE_BOLD, "against baseline");
    if (!summary->comparison->run_sets[PREVIOUS].order)
        styled_line_add(arena, &verdicts, STYLE_PLAIN, "(nothing earlier to compare with)");
    add_scope_remarks(explorer, arena, &verdicts, true);
    const struct styled_line legend = compare_legend(arena, summary->comparison);
    int32_t y = 0;
    for (size_t i = 0; i < MIN(summary->shifts.count, MAX_SHIFTS); i++) {
        struct styled_line shift = shift_line(arena, &summary->shifts.items[i], "z lists them");
        shift.count -= i + 1 < summary->shifts.count; /* only the last shift gives its reason */
        y += draw_styled_line(area, y, 3, &shift);
    }
    y += MAX(draw_styled_line(area, y, 2, &verdicts), 1);
    y += draw_styled_line(area, y, 1, &geomeans);
    return y + draw_styled_line(area, y, 3, &legend);
}

static struct box_plots box_plots_of_row(struct arena *arena, const struct comparison_row *row)
{
    const struct series *series = row->series;
    const struct measurement *measurements[] = {series->sides[CURRENT], series->sides[PREVIOUS],
                                                series->sides[BASELINE]};
    size_t count;
    const double *trend = series_trend(arena, &row->comparison->series_table, series, &count);
    return box_plots_of(arena, series->metric, row->comparison->run_sets, measurements, trend, count - 1);
}

/* Draws the row's note, the reason for its verdict, its box plots, and how the two orders differ. */
static void draw_pane(struct area area, const struct comparison_row *row)
{
    struct arena *arena = area.canvas->arena;
    const struct box_plots boxes = box_plots_of_row(arena, row);
    const struct comparison *report = row->comparison;
    struct styled_line note = {0}, context = difference_line(arena, &row->column->differences);
    note_add_to_line(arena, &note, row->note);
    commits_add_to_line(arena, &context, report->run_sets[row->column->pair.reference],
                        report->run_sets[CURRENT]);
    draw_heading(area, 0,
                 arena_printf(arena, "%s · %s%s", row->series->test, row->series->metric->title,
                              profile_index_find(&report->profile_index, row->series->test)
                                  ? " · P opens its profiles"
                                  : ""));
    int32_t y = 1 + draw_styled_line(area, 1, 1, &note);
    y += draw_wrapped(area, y, MAX(area.height - y - (int32_t)boxes.count - 1, 1), STYLE_PLAIN,
                      reason_with_figures(arena, row->judgement));
    y = draw_box_plots(area, y, &boxes, 0, false);
    draw_styled_line(area, y, MIN(area.height - y, 2), &context);
}

static void draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    for (size_t i = 0; !explorer->report && i < COUNT_OF(welcome); i++)
        draw_text(area, 1, 1 + (int32_t)i, STYLE_PLAIN, welcome[i]);
    if (!explorer->report)
        return;
    const struct comparison_row *row = list_cursor_row(&screen->list);
    const struct report_state *state = screen->state;
    const int32_t y = draw_totals(explorer, state, area);
    const struct area pane = draw_list_above_pane(explorer, area, y, &screen->list,
                                                  area.height >= MIN_ROWS_WITH_PANE ? PANE_ROWS : 0);
    if (pane.height)
        draw_pane(pane, row);
    if (!row)
        draw_wrapped(
            area, y + 1, 2, STYLE_PLAIN,
            summary_folded_rows(&state->summary)
                ? "No test stands out from the whole run. z lists those that moved with it."
                : "No row is left. Esc drops the filter, m chooses the metric, and a shows every verdict.");
}

static void open_test(struct explorer *explorer)
{
    const struct comparison_row *row = list_anchor(&explorer->top->list);
    if (row)
        test_screen_open(explorer, row->series);
}

static void toggle_folded_rows(struct explorer *explorer)
{
    show_verdicts(explorer, explorer->shown_verdicts == EVERY_ROW ? NOTABLE_VERDICTS : EVERY_ROW);
}

static void toggle_shifted_rows(struct explorer *explorer)
{
    const struct report_state *state = explorer->top->state;
    if (state->summary.shifts.count)
        show_verdicts(explorer, explorer->shown_verdicts == NOTABLE_VERDICTS ? NOTABLE_AND_SHIFTED_ROWS
                                                                             : NOTABLE_VERDICTS);
    else
        explorer_message(explorer, "The whole run did not move, so no rows are folded into a shift.");
}

static void add_verdict_items(struct explorer *explorer, struct screen *menu)
{
    const struct report_state *state = menu->below->state;
    menu_add(menu, "All but unchanged", NULL, explorer->shown_verdicts == NOTABLE_VERDICTS, NOTABLE_VERDICTS);
    menu_add(menu, "All", NULL, explorer->shown_verdicts == EVERY_ROW, EVERY_ROW);
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        const size_t count = state->summary.tally.verdicts[verdict];
        const char *label =
            arena_printf(&menu->content, "%s %s", verdict_looks[verdict].sign, verdict_names[verdict]);
        if (count)
            menu_add(menu, label, arena_printf(&menu->content, "%zu row%s", count, plural(count)),
                     explorer->shown_verdicts & VERDICT_BIT(verdict), VERDICT_BIT(verdict));
    }
}

static void choose_verdicts(struct explorer *explorer, const struct menu_item *item)
{
    explorer->shown_verdicts = (uint32_t)item->value;
    explorer_invalidate(explorer);
}

/* Adds or removes the item's one verdict. An item with several, such as "All", replaces the choice. */
static void toggle_verdict(struct explorer *explorer, const struct menu_item *item)
{
    const bool is_a_set = item->value & (item->value - 1);
    const int64_t bits = is_a_set ? item->value : explorer->shown_verdicts ^ item->value;
    choose_verdicts(explorer, &(struct menu_item){.value = bits});
}

static void open_verdict_menu(struct explorer *explorer)
{
    static const struct menu menu = {"Verdicts: Enter shows only one, Space adds or removes it",
                                     add_verdict_items, choose_verdicts, toggle_verdict};
    menu_open(explorer, &menu);
}

/* If a shift stands for all rows, the cursor is on the current order, so that the shift can be triaged. */
static struct cursor_item cursor_item(const struct explorer *explorer, const struct screen *screen)
{
    const struct report_state *state = screen->state;
    const struct comparison_row *row = list_cursor_row(&screen->list);
    if (row || !summary_folded_rows(&state->summary))
        return report_cursor_item(explorer, row);
    const struct run_set *run_sets = explorer->report->run_sets;
    return (struct cursor_item){run_sets[CURRENT], .reference = run_sets[state->summary.against]};
}

static const struct binding bindings[] = {
    {"Enter", "open", "the test's history and samples", open_test, .hint = "Enter samples"},
    {"a", "all", "show or fold the unchanged, minor and shifted rows", .act = toggle_folded_rows},
    {"z", "shifted", "show or fold the rows that moved with the whole run", .act = toggle_shifted_rows},
    {"m", "metric", "choose the metric", metric_menu_open, .hint = "m metric"},
    {"v", "verdicts", "choose the verdicts", .act = open_verdict_menu},
    {"M", "machine", "choose the machine", .act = machines_screen_open},
    {PANE_BINDING},
    {RELOAD_BINDING},
};

const struct screen_kind report_screen = {
    .title = "Report",
    .keymaps = {OWN_KEYS("Report", bindings), &order_keys, &triage_keys, &open_profile_keys, &sorting_keys,
                &searching_keys, &moving_keys, &copy_and_save_keys},
    .state_size = sizeof(struct report_state),
    .searched_names = "test",
    .copies_with_orders = true,
    .configure = configure,
    .refresh = refresh,
    .draw = draw,
    .cursor_item = cursor_item,
    .search_folded = search_folded,
};
