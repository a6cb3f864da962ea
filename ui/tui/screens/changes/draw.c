/* Draws the Changes tab: a line of counts, the events, and a pane on the cursor's event. */
#include "ui/tui/keys/settle.h"
#include "ui/tui/screens/changes/state.h"
#include "ui/tui/screens/metric_menu.h"
#include "ui/views/history/changes.h"
#include "ui/views/history/commits.h"
#include "ui/views/history/events.h"

enum { MIN_PANE_ROWS = 8, MIN_ROWS_WITH_PANE = 17, MAX_DETAIL_ROWS = 3, MAX_COUNT_ROWS = 2 };

static bool folds_events(const struct changes_state *state)
{
    return !state->shows_folded && !state->states;
}

static size_t count_events(const struct changes_state *state)
{
    size_t count = 0;
    for (size_t i = 0; i < EVENT_STATUS_COUNT; i++)
        count += state->counts[i];
    return count;
}

/* "3 open, 2 of them new", and the count of each other status. Empty if a complete search found no event. */
static struct styled_line counts_line(struct arena *arena, const struct changes_state *state,
                                      bool is_complete)
{
    const size_t open = state->counts[EVENT_OPEN];
    struct styled_line line = {0};
    struct texts others = {0};
    if (!is_complete)
        styled_line_add(arena, &line, STYLE_ODD, "Incomplete: R searches again");
    if (open || (is_complete && count_events(state)))
        styled_line_add(arena, &line, open ? STYLE_BAD : STYLE_GOOD, "%s open",
                        open ? count_text(arena, open) : "Nothing");
    if (state->new_count)
        styled_line_add(arena, &line, STYLE_BOLD, "● %zu new", state->new_count);
    for (enum event_status status = EVENT_OPEN + 1; status < EVENT_STATUS_COUNT; status++)
        if (state->counts[status])
            *PUSH(arena, &others) =
                arena_printf(arena, "%zu %s", state->counts[status], event_status_names[status]);
    if (others.count)
        styled_line_add(arena, &line, STYLE_FAINT, "%s%s", folds_events(state) ? "folded: " : "",
                        texts_join(arena, &others, ", "));
    return line;
}

/* The event's worst changes, as many as fit in `rows` with their titles and headings. */
static struct table worst_changes(struct area area, const struct event_group *group, int32_t rows)
{
    struct event_group *shown = NEW(area.canvas->arena, struct event_group, 1);
    *shown = *group;
    shown->changes.count = MIN(group->changes.count, (size_t)MAX(rows - 1, 1));
    struct table table = group_changes_table(area.canvas->arena, shown);
    while (table.rows.count > 1 && draw_table(area_part(area, 0, 0, area.width, 0), 0, &table, NULL) > rows)
        table.rows.count--;
    return table;
}

/* The commit and its subject, or else the machines. */
static const char *pane_title(struct arena *arena, const struct changes_state *state,
                              const struct event_group *group)
{
    const struct run_set start = event_group_start(group);
    const char *subject = start.order->commit ? start.order->commit->subject : "";
    return arena_printf(arena, "%s %s", brief_label(arena, start),
                        *subject || state->machines.count == 1 ? subject
                                                               : event_machines_text(arena, group, true));
}

static void draw_pane(struct area area, const struct changes_state *state, const struct event_group *group)
{
    struct arena *arena = area.canvas->arena;
    const struct commit *commit = event_group_start(group).order->commit;
    struct styled_line details = event_details(arena, group);
    add_bisect_hint(arena, &details, group);
    if (commit && *commit->subject && state->machines.count > 1)
        styled_line_add(arena, &details, STYLE_PLAIN, "%s", event_machines_text(arena, group, true));
    draw_heading(area, 0, trim(arena_copy(arena, pane_title(arena, state, group))));
    int32_t y = 1 + draw_styled_line(area, 1, MAX_DETAIL_ROWS, &details);
    struct table table = worst_changes(area, group, area.height - y);
    const char *test = group->changes.items->change->series->test;
    if (group->changes.count == 1 && text_width(arena, test) > area.width / 2) { /* the table might cut it */
        y += draw_wrapped(area, y, MAX(area.height - y - 2, 1), STYLE_BOLD, test);
        table_hide_column(arena, &table, "test");
    }
    draw_table(area, y, &table, NULL);
}

static const char *progress_text(const struct explorer *explorer, struct arena *arena, const char *what)
{
    return arena_printf(arena, "Looking for %s: %.0f%%", what,
                        100 * inbox_search_progress(&explorer->search));
}

static const char *empty_list_text(const struct explorer *explorer, const struct screen *screen,
                                   struct arena *arena)
{
    const struct changes_state *state = screen->state;
    if (!state->machines.count)
        return "There are no runs.";
    if (state->is_searching)
        return progress_text(explorer, arena, "changes");
    if (explorer->search.has_failed)
        return "The search was cancelled or failed, so events may be missing.";
    if (count_events(state))
        return "Press a to see the events that are folded away.";
    if (*screen->list.filter.text)
        return "No change is left. Esc drops the filter.";
    return state->since.is_stated || state->states ? "No event is that recent, or in such a state."
                                                   : no_changes_text(&state->machines);
}

void changes_draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    struct arena *arena = area.canvas->arena;
    const struct changes_state *state = screen->state;
    const struct listed_event *row = list_cursor_row(&screen->list);
    struct styled_line line = counts_line(arena, state, !explorer->search.has_failed);
    add_chosen_metrics(explorer, arena, &line);
    silent_machines_add_to_line(arena, &line, &state->machines);
    if (!state->is_searching && inbox_search_has_work(&explorer->search))
        styled_line_add(arena, &line, STYLE_FAINT, "%s", progress_text(explorer, arena, "older changes"));
    const int32_t y = MAX(draw_styled_line(area, 0, MAX_COUNT_ROWS, &line), 1);
    if (!row) {
        draw_wrapped(area, y + 1, 2, STYLE_PLAIN, empty_list_text(explorer, screen, arena));
        return;
    }
    const struct area pane =
        draw_list_above_pane(explorer, area, y, &screen->list,
                             area.height >= MIN_ROWS_WITH_PANE ? MAX(MIN_PANE_ROWS, area.height / 3) : 0);
    if (pane.height)
        draw_pane(pane, state, row->group);
}
