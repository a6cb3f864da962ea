/* The Report tab, which is the first screen: what changed, worst first. */
#include "ui/tui/bookmarks.h"
#include "ui/tui/current_report.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/export_bundle.h"
#include "ui/tui/keys/fold.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/keys/open_profile.h"
#include "ui/tui/keys/orders.h"
#include "ui/tui/keys/settle.h"
#include "ui/tui/keys/sort.h"
#include "ui/tui/reload.h"
#include "ui/tui/screens/machines.h"
#include "ui/tui/screens/metric_menu.h"
#include "ui/tui/screens/report/draw.h"
#include "ui/tui/screens/test/test.h"
#include "ui/tui/screens/triage/notes.h"
#include "ui/tui/widgets/menu.h"
#include "ui/views/report/columns.h"

static void configure(struct screen *screen, const struct explorer_config *config)
{
    screen->list.sorting = config->sorting;
    screen->list.remark_place = REMARK_IN_TITLE;
    row_pattern_set(&screen->list.filter, config->selection.filter->text);
}

static struct verdict_summary summarise_report(const struct explorer *explorer, struct screen *screen,
                                               uint32_t verdicts)
{
    const struct selection selection = {&screen->list.filter.pattern, explorer->metrics};
    return summarise_column(&screen->content, explorer->report, shown_reference(explorer), &selection,
                            verdicts);
}

/* The summary's table without the verdicts' names, which the totals and the pane give. */
static struct table table_for_screen(struct arena *arena, const struct verdict_summary *summary)
{
    struct table table = summary_table(arena, summary);
    table_hide_column(arena, &table, "verdict_word");
    return table;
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
    screen_fill_list(screen, table_for_screen(&screen->content, &state->summary));
}

static void show_verdicts(struct explorer *explorer, uint32_t verdicts)
{
    explorer->shown_verdicts = verdicts;
    explorer_invalidate(explorer);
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

static void add_to_place(const struct explorer *explorer, const struct screen *screen, struct place *place)
{
    const struct comparison_row *row = list_cursor_row(&screen->list);
    place_set_report(place, explorer, row ? row->series : NULL);
}

/* Unfolds all rows if the row is among the folded ones. */
static void go_to(struct explorer *explorer, struct screen *screen, const struct bookmark *bookmark)
{
    const uint32_t chosen = explorer->shown_verdicts;
    if (!bookmark->test || go_to_compared_row(explorer, screen, bookmark))
        return;
    show_verdicts(explorer, EVERY_ROW);
    if (!go_to_compared_row(explorer, screen, bookmark))
        show_verdicts(explorer, chosen);
}

static const struct binding bindings[] = {
    {"Enter", "open", "the test's history and samples", open_test, .hint = "Enter test"},
    {"a", "all", "show or hide unchanged, secondary and shifted rows", toggle_folded_rows, .hint = "a all"},
    {"z", "shifted", "show or fold the rows that moved with the whole run", .act = toggle_shifted_rows},
    {"m", "metric", "choose the metric", metric_menu_open, .hint = "m metric"},
    {"v", "verdicts", "choose the verdicts", .act = open_verdict_menu},
    {"M", "machine", "choose the machine", machines_screen_open, .hint = "M machine"},
    {PANE_BINDING},
    {RELOAD_BINDING},
};

const struct screen_kind report_screen = {
    .title = "Report",
    .keymaps = {OWN_KEYS("Report", bindings), &settle_row_keys, &order_keys, &triage_keys, &open_profile_keys,
                &sorting_keys, &searching_keys, &folding_keys, &moving_keys, &copy_and_save_keys,
                &export_keys},
    .state_size = sizeof(struct report_state),
    .searched_names = "test",
    .copies_with_orders = true,
    .configure = configure,
    .refresh = refresh,
    .draw = draw_report,
    .cursor_item = cursor_item,
    .bookmark = add_to_place,
    .go_to = go_to,
    .search_folded = search_folded,
};
