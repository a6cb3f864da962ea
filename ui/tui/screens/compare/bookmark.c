#include "ui/tui/screens/compare/bookmark.h"

#include "ui/tui/bookmarks.h"
#include "ui/tui/screens/compare/columns.h"

void compare_add_to_place(const struct explorer *explorer, const struct screen *screen, struct place *place)
{
    const struct compare_state *state = screen->state;
    const struct comparison *comparison = state->comparison;
    const struct comparison_row *row = list_cursor_row(&screen->list);
    struct bookmark *bookmark = &place->bookmark;
    place_set_report(place, explorer, row ? row->series : NULL);
    bookmark->parameter = comparison->parameter;
    bookmark->order_count = state->order_count;
    bookmark->reference_column = comparison->reference;
    bookmark->chosen_column = state->page.chosen;
    for (size_t i = 0; !comparison->parameter && i < comparison->column_count; i++) {
        const struct run_set run_set = comparison->run_sets[i];
        const bool is_marked = state->source == FROM_MARKS;
        *PUSH(place->arena, is_marked ? &place->references : &place->reviewed) = run_set;
        if (is_marked)
            *PUSH(place->arena, &bookmark->marks) =
                (struct mark){run_set.order->machine->name, run_set_label(place->arena, run_set)};
    }
}

static void choose_columns(struct explorer *explorer, struct screen *screen, const struct bookmark *bookmark)
{
    struct compare_state *state = screen->state;
    if (bookmark->order_count)
        compare_use_last_orders(explorer, bookmark->order_count);
    for (size_t i = 0; i < bookmark->marks.count; i++) {
        const struct mark *mark = &bookmark->marks.items[i];
        const struct run_set run_set =
            find_run_set(&explorer->workspace->machines, mark->machine, mark->label);
        if (run_set.order)
            marks_toggle(&explorer->marks, run_set);
        state->source = FROM_MARKS;
    }
    if (bookmark->parameter) {
        state->parameter = arena_copy(&screen->arena, bookmark->parameter);
        state->source = FROM_PARAMETER;
    }
}

void compare_go_to(struct explorer *explorer, struct screen *screen, const struct bookmark *bookmark)
{
    struct compare_state *state = screen->state;
    choose_columns(explorer, screen, bookmark);
    screen_ensure_fresh(explorer, screen);
    if (MAX(bookmark->reference_column, bookmark->chosen_column) < state->comparison->column_count) {
        compare_set_reference(state, bookmark->reference_column);
        state->page.chosen = bookmark->chosen_column;
        screen->is_fresh = false;
    }
    if (!bookmark->test || go_to_compared_row(explorer, screen, bookmark) || state->shows_minor)
        return;
    state->shows_minor = true;
    screen->is_fresh = false;
    state->shows_minor = go_to_compared_row(explorer, screen, bookmark);
    screen->is_fresh = state->shows_minor;
}
