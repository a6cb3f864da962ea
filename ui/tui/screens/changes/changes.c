/* The Changes tab: an inbox of the events of all machines, open ones first. */
#include "src/analysis/compare/summary.h"
#include "ui/tui/background_search.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/export_bundle.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/keys/open_profile.h"
#include "ui/tui/keys/settle.h"
#include "ui/tui/keys/sort.h"
#include "ui/tui/reload.h"
#include "ui/tui/screens/changes/event.h"
#include "ui/tui/screens/changes/state.h"
#include "ui/tui/screens/metric_menu.h"
#include "ui/tui/screens/triage/notes.h"
#include "ui/tui/widgets/menu.h"
#include "ui/views/history/events.h"
#include "ui/views/rows.h"

static void configure(struct screen *screen, const struct explorer_config *config)
{
    struct changes_state *state = screen->state;
    state->since = config->start_screen.since;
    state->since.order = state->since.order ? arena_copy(&screen->arena, state->since.order) : NULL;
    state->states = config->start_screen.states;
    state->shows_folded = config->shows_all;
    if (config->is_machine_stated && config->machine)
        state->only_machine = arena_copy(&screen->arena, config->machine->name);
    row_pattern_set(&screen->list.filter, config->selection.filter->text);
}

/* A machine that is listed alone does not count as retired. */
static struct inbox_machines chosen_machines(struct arena *arena, const struct inbox_machines *all,
                                             const char *name)
{
    struct inbox_machines chosen = {0};
    for (size_t i = 0; i < all->count; i++)
        if (text_equal(all->items[i].machine->name, name)) {
            *PUSH(arena, &chosen) = all->items[i];
            chosen.items->activity = MIN(chosen.items->activity, MACHINE_SILENT);
        }
    return chosen.count ? chosen : *all;
}

/* Whether the user has edited a note of the event since the explorer opened. */
static bool was_just_triaged(const struct explorer *explorer, const struct event_group *group)
{
    const struct edits *edits = &explorer->workspace->edit_log.edits;
    for (size_t i = 0; group->status == EVENT_TRIAGED && i < edits->count; i++) {
        const struct note *edited = &edits->items[i].after.note, *own = change_note(group->changes.items);
        if (own && text_equal(edited->machine, own->machine) && text_equal(edited->order, own->order))
            return true;
    }
    return false;
}

static size_t find_mark(const struct changes_state *state, const struct event_group *group)
{
    size_t index = 0;
    while (index < state->marked.count && state->marked.items[index] != event_identity(group))
        index++;
    return index;
}

/* Counts the events, and lists those that are not folded. One that was just triaged keeps its place. */
static struct table list_events(struct explorer *explorer, struct screen *screen, struct event_groups *groups)
{
    struct changes_state *state = screen->state;
    struct table table = events_table();
    for (struct event_group *group = groups->items; group < groups->items + groups->count; group++) {
        state->counts[group->status]++;
        state->new_count += group->is_new && group->status == EVENT_OPEN;
        group->keeps_place = was_just_triaged(explorer, group);
    }
    sort_for_review(groups);
    for (const struct event_group *group = groups->items; group < groups->items + groups->count; group++)
        if (group->status == EVENT_OPEN || group->keeps_place || state->shows_folded || state->states)
            ADD_ROW(&screen->content, &table, struct listed_event, group,
                    find_mark(state, group) < state->marked.count);
    events_table_fit_machines(&screen->content, &table, &state->machines);
    events_table_drop_years(&screen->content, &table, inbox_newest_run(&state->machines));
    return table;
}

static struct event_groups find_events(struct explorer *explorer, struct screen *screen)
{
    const struct changes_state *state = screen->state;
    const struct inbox_query query = {{&screen->list.filter.pattern, explorer->metrics},
                                      explorer->shown_verdicts & MINOR_ROWS,
                                      state->since,
                                      state->states};
    struct event_groups groups = inbox_build(&screen->content, &state->machines, &query,
                                             visit_seen_before(&explorer->visit, explorer->workspace));
    size_t kept = 0;
    for (size_t i = 0; i < groups.count; i++)
        if (groups.items[i].began_since)
            groups.items[kept++] = groups.items[i];
    groups.count = kept;
    return groups;
}

static struct inbox_search *want_listed_events(struct explorer *explorer, const struct changes_state *state)
{
    struct inbox_search *search = explorer_search(explorer);
    inbox_search_want_recent(search);
    inbox_search_want_since(search, &state->since);
    return search;
}

static void refresh(struct explorer *explorer, struct screen *screen)
{
    struct changes_state *state = screen->state;
    const struct inbox_search *search = want_listed_events(explorer, state);
    state->machines = chosen_machines(&screen->content, &search->machines, state->only_machine);
    state->is_searching = inbox_search_has_recent_work(search);
    state->new_count = 0;
    memset(state->counts, 0, sizeof state->counts);
    if (state->marked_at != explorer->workspace->edit_log.edits.count)
        state->marked.count = 0;
    struct event_groups groups =
        state->is_searching ? (struct event_groups){0} : find_events(explorer, screen);
    visit_record(&explorer->visit, explorer->workspace, &groups);
    explorer->announces_new_events = false;
    screen->list.is_prefiltered = true;
    screen_fill_list(screen, list_events(explorer, screen, &groups));
}

static struct styled_line caption(const struct screen *screen, struct arena *arena)
{
    const struct changes_state *state = screen->state;
    return state->machines.count ? inbox_title(arena, &state->machines, &state->since)
                                 : (struct styled_line){0};
}

static const struct event_change *worst_change_at_cursor(struct explorer *explorer)
{
    const struct listed_event *row = list_anchor(&explorer->top->list);
    return row ? row->group->changes.items : NULL;
}

/* Opens the cursor's event, or straight away its test if the event has only one change. */
static void open_event(struct explorer *explorer)
{
    const struct listed_event *row = list_anchor(&explorer->top->list);
    if (row && row->group->changes.count > 1)
        explorer_push(explorer, &event_screen, NULL);
    else
        open_test_at_change(explorer, worst_change_at_cursor(explorer));
}

static void open_report(struct explorer *explorer)
{
    open_report_at_change(explorer, worst_change_at_cursor(explorer));
}

static void toggle_folded(struct explorer *explorer)
{
    struct changes_state *state = explorer->top->state;
    list_anchor(&explorer->top->list);
    state->shows_folded = !state->shows_folded;
    explorer->top->is_fresh = false;
}

static void toggle_mark(struct explorer *explorer)
{
    struct screen *screen = explorer->top;
    struct changes_state *state = screen->state;
    const struct listed_event *row = list_anchor(&screen->list);
    if (!row)
        return;
    const size_t index = find_mark(state, row->group);
    if (index < state->marked.count)
        state->marked.items[index] = state->marked.items[--state->marked.count];
    else
        *PUSH(&screen->arena, &state->marked) = event_identity(row->group);
    state->marked_at = explorer->workspace->edit_log.edits.count;
    list_move(&screen->list, 1);
    screen->is_fresh = false;
}

/* Goes to the next or previous event that nobody has triaged and that has not recovered, around the ends. */
static void go_to_open_event(struct explorer *explorer, int32_t step)
{
    struct list *list = &explorer->top->list;
    for (size_t i = 0, index = list->cursor; i < list->table.rows.count; i++) {
        index = index_after_step(index, step, list->table.rows.count);
        const struct event_group *group = ((const struct listed_event *)list->table.rows.items[index])->group;
        if (group->status == EVENT_OPEN && change_has_state(group->changes.items, 1U << STATE_NEW)) {
            list_go_to(list, index);
            return;
        }
    }
    explorer_message(explorer, "No open event is left to triage.");
}

static void add_machine_items(struct explorer *explorer, struct screen *menu)
{
    static const char *const remarks[] = {[MACHINE_ACTIVE] = "last run",
                                          [MACHINE_SILENT] = "silent since",
                                          [MACHINE_RETIRED] = "retired since"};
    const struct changes_state *state = menu->below->state;
    const struct inbox_machines *all = &explorer_search(explorer)->machines;
    menu_add(menu, "All machines", NULL, !state->only_machine, -1);
    for (const struct inbox_machine *entry = all->items; entry < all->items + all->count; entry++)
        menu_add(menu, entry->machine->name,
                 entry->last_run == NO_TIME ? NULL
                                            : arena_printf(&menu->content, "%s %s", remarks[entry->activity],
                                                           date_only(entry->last_run).text),
                 text_equal(entry->machine->name, state->only_machine), entry - all->items);
}

static void choose_machine(struct explorer *explorer, const struct menu_item *item)
{
    struct changes_state *state = explorer->top->state;
    state->only_machine = item->value < 0 ? NULL : arena_copy(&explorer->top->arena, item->label);
    explorer->top->is_fresh = false;
}

static void open_machine_menu(struct explorer *explorer)
{
    static const struct menu menu = {"Events of", add_machine_items, choose_machine, NULL};
    menu_open(explorer, &menu);
}

static struct cursor_item cursor_item(const struct explorer *explorer, const struct screen *screen)
{
    const struct listed_event *row = list_cursor_row(&screen->list);
    (void)explorer;
    if (!row)
        return (struct cursor_item){0};
    const struct event_change *worst = row->group->changes.items;
    return (struct cursor_item){.run_set = machine_point(worst->event->machine, worst->event->point),
                                .worst_series = worst->change->series,
                                .reference = machine_point(worst->event->machine, worst->change->previous),
                                .event = row->group,
                                .change = worst};
}

static void add_change_keys(struct arena *arena, struct notes *keys, const struct event_group *group)
{
    for (const struct event_change *found = group->changes.items;
         found < group->changes.items + group->changes.count; found++) {
        const struct note *note = change_note(found);
        *PUSH(arena, keys) = (struct note){
            .machine = found->event->machine->name,
            .order = note ? note->order
                          : machine_point(found->event->machine, found->event->point).order->stored_label,
            .test = found->change->series->test,
            .metric = found->change->series->metric->name};
    }
}

/* The marked events, or else the cursor's. Where only some of their tests are listed, each of those gets a
 * note, so that no other is closed unseen. So does a lone change whose own note the row shows. */
static struct triaged_events triaged_events(const struct explorer *explorer, const struct screen *screen,
                                            struct arena *arena)
{
    const struct changes_state *state = screen->state;
    const struct list *list = &screen->list;
    const bool is_narrowed = *list->filter.text || explorer->metrics.count || state->states;
    bool has_marks = false;
    for (size_t i = 0; i < list->table.rows.count; i++)
        has_marks = has_marks || ((const struct listed_event *)list->table.rows.items[i])->is_marked;
    struct triaged_events events = {.scope = is_narrowed ? TRIAGE_LISTED_TESTS
                                             : has_marks ? TRIAGE_MARKED_EVENTS
                                                         : TRIAGE_EVENT};
    for (size_t i = 0; i < list->table.rows.count; i++) {
        const struct listed_event *row = list->table.rows.items[i];
        const bool shows_own_note =
            row->group->changes.count == 1 && row->group->note && *row->group->note->test;
        if (has_marks ? row->is_marked : i == list->cursor)
            (is_narrowed || shows_own_note ? add_change_keys : event_group_add_note_keys)(arena, &events.keys,
                                                                                          row->group);
    }
    return events;
}

static void describe_place(const struct explorer *explorer, const struct screen *screen, struct place *place)
{
    const struct listed_event *row = list_cursor_row(&screen->list);
    (void)explorer;
    if (!row)
        return;
    place_set_event(place, row->group->changes.items->event);
    for (size_t i = 0; i < row->group->members.count; i++) {
        const struct event *event = row->group->members.items[i].event;
        *PUSH(place->arena, &place->reviewed) = machine_point(event->machine, event->point);
    }
}

/* Whether the group's event on the machine of `start` begins there, or would have a note there. */
static bool has_event_at(const struct event_group *group, struct run_set start)
{
    const size_t point = run_set_point_index(start);
    for (size_t i = 0; i < group->members.count; i++) {
        const struct event *event = group->members.items[i].event;
        if (event->machine == start.order->machine && point >= event->notes_first && point < event->notes_end)
            return true;
    }
    return false;
}

static bool go_to_listed_event(struct explorer *explorer, struct screen *screen, struct run_set start)
{
    screen->is_fresh = false;
    screen_ensure_fresh(explorer, screen);
    for (size_t i = 0; i < screen->list.table.rows.count; i++)
        if (has_event_at(((const struct listed_event *)screen->list.table.rows.items[i])->group, start)) {
            list_go_to(&screen->list, i);
            return true;
        }
    return false;
}

/* Waits for the search, and unfolds the list if that shows the event. */
static void go_to(struct explorer *explorer, struct screen *screen, const struct bookmark *bookmark)
{
    struct changes_state *state = screen->state;
    const struct run_set start =
        bookmark->event ? find_run_set(&explorer->workspace->machines, bookmark->machine, bookmark->event)
                        : (struct run_set){0};
    if (!start.order || !inbox_search_finish(want_listed_events(explorer, state), &explorer->message))
        return;
    bool is_found = go_to_listed_event(explorer, screen, start);
    if (!is_found && !state->shows_folded) {
        state->shows_folded = true;
        is_found = state->shows_folded = go_to_listed_event(explorer, screen, start);
        screen->is_fresh = is_found;
    }
    if (is_found && bookmark->test)
        event_screen_go_to(explorer, bookmark);
}

static const struct binding bindings[] = {
    {"Enter", "open", "the event's machines and tests", open_event, .hint = "Enter tests"},
    {"Tab", "next-open", "the next open event that is not triaged", .act_with = go_to_open_event, 1,
     "Tab next"},
    {"Shift-Tab", "previous-open", "the one before", .act_with = go_to_open_event, -1},
    {"Space", "mark", "mark the event, so that t triages all marked ones", toggle_mark, .hint = "Space mark"},
    {"a", "all", "show or fold the events that are not open", toggle_folded, .hint = "a all"},
    {"r", "review", "the report of the order that completes it", .act = open_report},
    {"m", "metric", "choose the metric", .act = metric_menu_open},
    {"M", "machine", "choose one machine, or all", .act = open_machine_menu},
    {PANE_BINDING},
    {RELOAD_BINDING},
};

const struct screen_kind changes_screen = {
    .title = "Changes",
    .keymaps = {OWN_KEYS("Changes", bindings), &triage_keys, &settle_event_keys, &open_profile_keys,
                &sorting_keys, &searching_keys, &moving_keys, &copy_and_save_keys, &export_keys},
    .state_size = sizeof(struct changes_state),
    .searched_names = "order|subject|machines|tests|triage_note",
    .configure = configure,
    .refresh = refresh,
    .draw = changes_draw,
    .caption = caption,
    .cursor_item = cursor_item,
    .bookmark = describe_place,
    .go_to = go_to,
    .triaged_events = triaged_events,
};
