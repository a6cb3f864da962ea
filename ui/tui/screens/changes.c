/* The Changes tab, with the machine's events newest first, and the Event screen, with one event's changes. */
#include "ui/views/history/changes.h"
#include "src/analysis/compare/summary.h"
#include "ui/tui/current_report.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/fold.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/keys/open_profile.h"
#include "ui/tui/keys/sort.h"
#include "ui/tui/reload.h"
#include "ui/tui/screens/machines.h"
#include "ui/tui/screens/metric_menu.h"
#include "ui/tui/screens/test/test.h"
#include "ui/tui/screens/triage/notes.h"

enum { PANE_ROWS = 8, MIN_ROWS_WITH_PANE = 17, MAX_DETAIL_ROWS = 3 };

static const struct screen_kind event_screen;

struct changes_state {
    struct events events;
    size_t newest_regressions; /* in the report, if that is of the newest order against the one before */
};

static size_t count_newest_regressions(struct arena *arena, const struct comparison *report,
                                       const struct selection *selection)
{
    if (!report || !comparison_names_roles(report) || !report->run_sets[PREVIOUS].order ||
        run_set_point_index(report->run_sets[PREVIOUS]) + 2 != machine_point_count(report->machine) ||
        run_set_point_index(report->run_sets[CURRENT]) + 1 != machine_point_count(report->machine))
        return 0;
    return summarise_column(arena, report, PREVIOUS, selection, 0).tally.verdicts[VERDICT_REGRESSED];
}

static void refresh(struct explorer *explorer, struct screen *screen)
{
    struct changes_state *state = screen->state;
    struct events *events = &state->events;
    const struct selection selection = {&screen->list.filter.pattern, explorer->metrics};
    *events = change_search_events(&screen->content, explorer_change_search(explorer), &selection,
                                   explorer->shown_verdicts & MINOR_ROWS);
    state->newest_regressions = count_newest_regressions(&screen->content, explorer->report, &selection);
    screen_fill_list(screen, events_table(&screen->content, events));
}

/* The event's worst changes, as many as fit in `rows` with their titles and headings. */
static struct table worst_changes(struct area area, const struct event *event, int32_t rows)
{
    struct table table = changes_table();
    struct event *shown = NEW(area.canvas->arena, struct event, 1);
    *shown = *event;
    shown->count = MIN(event->count, (size_t)MAX(rows - 1, 1));
    changes_add(area.canvas->arena, &table, shown);
    while (table.rows.count > 1 && draw_table(area_part(area, 0, 0, area.width, 0), 0, &table, NULL) > rows)
        table.rows.count--;
    return table;
}

static void draw_event_changes_pane(struct area area, const struct event *event)
{
    struct arena *arena = area.canvas->arena;
    const struct styled_line details = event_details(arena, event);
    int32_t y = 1 + draw_styled_line(area, 1, MAX_DETAIL_ROWS, &details);
    struct table table = worst_changes(area, event, area.height - y);
    draw_heading(
        area, 0,
        arena_printf(arena, "%s in %s",
                     table.rows.count < event->count
                         ? arena_printf(arena, "The worst %zu of %zu changes", table.rows.count, event->count)
                         : arena_printf(arena, "%zu change%s", event->count, plural(event->count)),
                     event_range_text(arena, event)));
    const char *test = event->changes[0]->series->test;
    if (event->count == 1 && text_width(arena, test) > area.width / 2) { /* the table might cut it */
        y += draw_wrapped(area, y, MAX(area.height - y - 2, 1), STYLE_BOLD, test);
        table_hide_column(arena, &table, "test");
    }
    draw_table(area, y, &table, NULL);
}

static const char *empty_list_text(const struct explorer *explorer, const struct screen *screen,
                                   struct arena *arena)
{
    if (!explorer->report)
        return "There are no runs.";
    if (!explorer->change_search.is_done)
        return arena_printf(arena, "Looking for changes: %.0f%%",
                            100 * change_search_progress(&explorer->change_search));
    if (*screen->list.filter.text)
        return "No change is left. Esc drops the filter.";
    return no_changes_text(explorer->report->machine);
}

static void draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    struct arena *arena = area.canvas->arena;
    const struct change_row *row = list_cursor_row(&screen->list);
    const struct changes_state *state = screen->state;
    struct styled_line totals = row ? event_totals(arena, &state->events) : (struct styled_line){0};
    add_chosen_metrics(explorer, arena, &totals);
    draw_styled_line(area, 0, 1, &totals);
    if (state->newest_regressions)
        draw_text(area, 0, 1, STYLE_BAD,
                  arena_printf(
                      arena, "▲ %zu regressed at the newest order, perhaps too new to be here: see 1 Report",
                      state->newest_regressions));
    if (!row) {
        draw_wrapped(area, 2, 2, STYLE_PLAIN, empty_list_text(explorer, screen, arena));
        return;
    }
    const struct area pane =
        draw_list_above_pane(explorer, area, 1 + (state->newest_regressions > 0), &screen->list,
                             area.height >= MIN_ROWS_WITH_PANE ? PANE_ROWS : 0);
    if (pane.height)
        draw_event_changes_pane(pane, row->event);
}

/* Loads the report of the point that completes the change, against the point before the change began. */
static bool load_report_at_change(struct explorer *explorer, const struct change *change)
{
    const struct machine *machine = explorer->report->machine;
    const struct run_set previous =
        change->previous + 1 < change->last ? machine_point(machine, change->previous) : (struct run_set){0};
    return load_report(
        explorer, machine,
        (const struct run_set[]){machine_point(machine, change->last), previous, explorer->stated[BASELINE]});
}

static void open_test(struct explorer *explorer)
{
    const struct change_row *row = list_anchor(&explorer->top->list);
    if (row && load_report_at_change(explorer, row->change))
        test_screen_open(explorer, row->change->series);
}

static void open_report(struct explorer *explorer)
{
    const struct change_row *row = list_anchor(&explorer->top->list);
    if (row && load_report_at_change(explorer, row->change))
        explorer_show_tab(explorer, REPORT_TAB);
}

/* Opens the cursor's event, or straight away its test if the event has only one change. */
static void open_event(struct explorer *explorer)
{
    const struct change_row *row = list_anchor(&explorer->top->list);
    if (row && row->event->count == 1)
        open_test(explorer);
    else if (row)
        explorer_push(explorer, &event_screen, NULL);
}

static const struct event *event_of_tab_below(const struct screen *screen)
{
    const struct change_row *row = list_cursor_row(&screen->below->list);
    return row ? row->event : NULL;
}

static void refresh_event(struct explorer *explorer, struct screen *screen)
{
    struct table table = changes_table();
    screen_ensure_fresh(explorer, screen->below);
    if (event_of_tab_below(screen))
        changes_add(&screen->content, &table, event_of_tab_below(screen));
    screen_fill_list(screen, table);
}

static void draw_event(struct explorer *explorer, struct screen *screen, struct area area)
{
    struct arena *arena = area.canvas->arena;
    const struct event *event = event_of_tab_below(screen);
    if (!event) {
        draw_wrapped(area, 1, 2, STYLE_PLAIN, empty_list_text(explorer, screen->below, arena));
        return;
    }
    const struct styled_line heading = event_heading(arena, event), details = event_details(arena, event);
    int32_t y = draw_styled_line(area, 0, 2, &heading);
    y += draw_styled_line(area, y, MAX_DETAIL_ROWS, &details);
    list_draw(&screen->list, area_part(area, 0, y, area.width, area.height - y));
}

static struct cursor_item cursor_item(const struct explorer *explorer, const struct screen *screen)
{
    const struct change_row *row = list_cursor_row(&screen->list);
    (void)explorer;
    if (!row)
        return (struct cursor_item){0};
    const struct run_set run_set = machine_point(row->event->machine, row->event->point);
    const struct series *series = screen->below ? row->change->series : NULL; /* none on the tab of events */
    const struct note *note = series ? change_note(row) : row->event->note;
    return (struct cursor_item){.run_set = run_set,
                                .series = series,
                                .worst_series = row->change->series,
                                .reference = machine_point(row->event->machine, row->change->previous),
                                .noted_order = note ? note->order : NULL};
}

static const struct binding bindings[] = {
    {"Enter", "open", "the event's tests", open_event, .hint = "Enter tests"},
    {"r", "review", "the report of the order that completes it", open_report, .hint = "r report"},
    {"m", "metric", "choose the metric", metric_menu_open, .hint = "m metric"},
    {"M", "machine", "choose the machine", machines_screen_open, .hint = "M machine"},
    {PANE_BINDING},
    {RELOAD_BINDING},
};

static const struct binding event_bindings[] = {
    {"Enter", "open", "the test's history, at the change", open_test, .hint = "Enter history"},
    {"r", "review", "the report of the order that completes it", open_report, .hint = "r report"},
};

const struct screen_kind changes_screen = {
    .title = "Changes",
    .keymaps = {OWN_KEYS("Changes", bindings), &triage_keys, &open_profile_keys, &sorting_keys,
                &searching_keys, &moving_keys, &copy_and_save_keys},
    .state_size = sizeof(struct changes_state),
    .searched_names = "order|tests",
    .refresh = refresh,
    .draw = draw,
    .cursor_item = cursor_item,
};

static const struct screen_kind event_screen = {
    .title = "Event",
    .keymaps = {OWN_KEYS("Event", event_bindings), &triage_keys, &open_profile_keys, &sorting_keys,
                &searching_keys, &folding_keys, &moving_keys, &copy_and_save_keys},
    .searched_names = "test",
    .refresh = refresh_event,
    .draw = draw_event,
    .cursor_item = cursor_item,
};
