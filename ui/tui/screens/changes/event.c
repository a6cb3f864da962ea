#include "ui/tui/screens/changes/event.h"

#include "ui/tui/current_report.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/export_bundle.h"
#include "ui/tui/keys/fold.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/keys/open_profile.h"
#include "ui/tui/keys/settle.h"
#include "ui/tui/keys/sort.h"
#include "ui/tui/screens/test/test.h"
#include "ui/tui/screens/triage/notes.h"
#include "ui/views/history/changes.h"
#include "ui/views/history/events.h"

enum { MAX_HEADING_ROWS = 2, MAX_DETAIL_ROWS = 3 };

/* The report is against the point before the change began. */
static bool load_report_at_change(struct explorer *explorer, const struct event_change *found)
{
    const struct change *change = found->change;
    const struct machine *machine = found->event->machine;
    const struct run_set none = {0},
                         previous = change->previous + 1 < change->last
                                        ? machine_point(machine, change->previous)
                                        : none,
                         baseline = machine == explorer->report->machine ? explorer->stated[BASELINE] : none;
    return load_report(explorer, machine,
                       (const struct run_set[]){machine_point(machine, change->last), previous, baseline});
}

void open_test_at_change(struct explorer *explorer, const struct event_change *found)
{
    if (found && load_report_at_change(explorer, found))
        test_screen_open(explorer, found->change->series);
}

void open_report_at_change(struct explorer *explorer, const struct event_change *found)
{
    if (found && load_report_at_change(explorer, found))
        explorer_show_tab(explorer, REPORT_TAB);
}

static void open_test(struct explorer *explorer)
{
    open_test_at_change(explorer, list_anchor(&explorer->top->list));
}

static void open_report(struct explorer *explorer)
{
    open_report_at_change(explorer, list_anchor(&explorer->top->list));
}

/* NULL while the tab is searching again, or if the event has gone. */
static const struct event_group *shown_event(const struct screen *screen)
{
    const struct list *events = &screen->below->list;
    const struct listed_event *row = list_cursor_row(events);
    return row && event_identity(row->group) == events->identity ? row->group : NULL;
}

static void refresh(struct explorer *explorer, struct screen *screen)
{
    screen_ensure_fresh(explorer, screen->below);
    const struct event_group *group = shown_event(screen);
    screen_fill_list(screen, group ? group_changes_table(&screen->content, group) : changes_table());
}

static void draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    struct arena *arena = area.canvas->arena;
    const struct event_group *group = shown_event(screen);
    if (!group) {
        draw_wrapped(area, 1, 2, STYLE_PLAIN,
                     inbox_search_has_work(&explorer->search) ? "Looking for changes"
                                                              : "This event is no longer listed.");
        return;
    }
    const struct styled_line heading = event_heading(arena, group);
    struct styled_line details = event_details(arena, group);
    add_bisect_hint(arena, &details, group);
    int32_t y = draw_styled_line(area, 0, MAX_HEADING_ROWS, &heading);
    if (explorer->workspace->machines.count > 1)
        y += draw_wrapped(area, y, MAX_HEADING_ROWS, STYLE_PLAIN, event_machines_text(arena, group, false));
    y += draw_styled_line(area, y, MAX_DETAIL_ROWS, &details);
    list_draw(&screen->list, area_part(area, 0, y, area.width, area.height - y));
}

static struct cursor_item cursor_item(const struct explorer *explorer, const struct screen *screen)
{
    const struct event_change *found = list_cursor_row(&screen->list);
    (void)explorer;
    if (!found)
        return (struct cursor_item){0};
    const struct note *note = change_note(found);
    return (struct cursor_item){.run_set = machine_point(found->event->machine, found->event->point),
                                .series = found->change->series,
                                .reference = machine_point(found->event->machine, found->change->previous),
                                .noted_order = note ? note->order : NULL,
                                .event = shown_event(screen),
                                .change = found};
}

void place_set_event(struct place *place, const struct event *event)
{
    place->bookmark.machine = event->machine->name;
    place->bookmark.event = run_set_label(place->arena, machine_point(event->machine, event->point));
}

static void describe_place(const struct explorer *explorer, const struct screen *screen, struct place *place)
{
    const struct event_change *found = list_cursor_row(&screen->list);
    (void)explorer;
    if (!found)
        return;
    place_set_event(place, found->event);
    place->bookmark.test = found->change->series->test;
    place->bookmark.metric = found->change->series->metric->name;
}

static bool is_bookmarked(const struct event_change *found, const struct bookmark *bookmark)
{
    return text_equal(found->event->machine->name, bookmark->machine) &&
           bookmark_names_series(bookmark, found->change->series->test, found->change->series->metric);
}

void event_screen_go_to(struct explorer *explorer, const struct bookmark *bookmark)
{
    const struct event_group *group = ((const struct listed_event *)list_anchor(&explorer->top->list))->group;
    const struct event_change *found =
        group->changes.count == 1 && is_bookmarked(group->changes.items, bookmark) ? group->changes.items
                                                                                   : NULL;
    if (group->changes.count > 1) {
        struct screen *screen = explorer_push(explorer, &event_screen, NULL);
        screen_ensure_fresh(explorer, screen);
        for (size_t i = 0; !found && i < screen->list.table.rows.count; i++)
            if (is_bookmarked(screen->list.table.rows.items[i], bookmark)) {
                list_go_to(&screen->list, i);
                found = list_cursor_row(&screen->list);
            }
    }
    if (found && bookmark->is_test_open)
        test_screen_open(explorer, found->change->series);
}

static const struct binding bindings[] = {
    {"Enter", "open", "the test's history, at the change", open_test, .hint = "Enter history"},
    {"r", "review", "the report of the order that completes it", open_report, .hint = "r report"},
};

const struct screen_kind event_screen = {
    .title = "Event",
    .keymaps = {OWN_KEYS("Event", bindings), &triage_keys, &settle_event_keys, &open_profile_keys,
                &sorting_keys, &searching_keys, &folding_keys, &moving_keys, &copy_and_save_keys,
                &export_keys},
    .searched_names = "test|machine",
    .inherits_caption = true,
    .refresh = refresh,
    .draw = draw,
    .cursor_item = cursor_item,
    .bookmark = describe_place,
};
