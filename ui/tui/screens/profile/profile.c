#include "ui/tui/screens/profile/profile.h"

#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/keys/sort.h"
#include "ui/tui/screens/profile/flame.h"
#include "ui/tui/screens/profile/function.h"
#include "ui/tui/screens/profile/summary.h"
#include "ui/tui/widgets/menu.h"
#include "ui/views/profile/counts.h"
#include "ui/views/profile/summary.h"

enum { PANE_ROWS = 7, MIN_ROWS_WITH_PANE = 17, MIN_TALL_ROWS = 34, TALL_PANE_ROWS = 11, MAX_HEADER_ROWS = 2 };

struct profile_state {
    struct loaded_files pair;
    struct arena arena; /* for `view` and `header` */
    struct profile_view view;
    struct styled_line header;
    bool shows_all; /* also the functions that did not move */
};

/* Shows the files' profile of this name, from the top. With NULL or on failure, the first that both have. */
static void show_profile(struct explorer *explorer, const char *name)
{
    struct profile_state *state = explorer->top->state;
    const bool shows_mangled = state->view.shows_mangled;
    struct diag unused;
    arena_release(&state->arena);
    if (!profile_view_open(&state->view, &state->arena, &state->pair, name, &explorer->message))
        profile_view_open(&state->view, &state->arena, &state->pair, NULL, &unused);
    state->view.shows_mangled = shows_mangled;
    state->header = state->view.before ? profile_difference_line(&state->arena, &state->view)
                                       : profile_summary_line(&state->arena, state->view.after);
    if (state->view.after->stacks)
        styled_line_add(&state->arena, &state->header, STYLE_FAINT, "f: flame graph");
    explorer->top->list.is_anchored = explorer->top->is_fresh = false;
}

void profile_screen_open(struct explorer *explorer, const struct loaded_files *pair)
{
    const struct explorer_config *config = explorer->config;
    const struct texts *metrics = &config->selection.metrics;
    const bool is_start_screen = pair == config->start_screen.profile_files;
    if (!pair->items[0].profile_file.profiles.count ||
        !pair->items[pair->count - 1].profile_file.profiles.count) {
        explorer_message(explorer, "That holds no profile.");
        return;
    }
    const struct profile_state state = {*pair, .view.shows_mangled = config->shows_mangled,
                                        .shows_all = config->shows_all};
    explorer_push(explorer, &profile_screen, &state);
    show_profile(explorer, is_start_screen && metrics->count ? metrics->items[0] : NULL);
    if (!is_start_screen)
        return;
    explorer->top->list.sorting = config->start_screen.sorting;
    row_pattern_set(&explorer->top->list.filter, config->selection.filter->text);
}

/* Lists the functions; for two profiles only those that moved, unless `shows_all` or there is a filter. */
static void refresh(struct explorer *explorer, struct screen *screen)
{
    const struct profile_state *state = screen->state;
    const struct profile_view *view = &state->view;
    struct table table = functions_table(view);
    (void)explorer;
    for (size_t i = 0; i < view->rows.count; i++)
        if (!view->before || state->shows_all || *screen->list.filter.text ||
            function_row_has_changed(&view->rows.items[i]))
            *PUSH(&screen->content, &table.rows) = &view->rows.items[i];
    screen_fill_list(screen, table);
}

static bool search_folded(struct explorer *explorer, struct screen *screen)
{
    struct profile_state *state = screen->state;
    const bool showed_all = state->shows_all;
    state->shows_all = true;
    screen->is_fresh = false;
    screen_ensure_fresh(explorer, screen);
    const bool is_found = list_find(&screen->list, 0, 1);
    state->shows_all = showed_all || is_found;
    screen->is_fresh = is_found;
    return is_found;
}

static struct styled_line caption(const struct screen *screen, struct arena *arena)
{
    return profile_title(arena, &((const struct profile_state *)screen->state)->view);
}

/* Draws a single profile's cumulative curve if it can; else the row's name and, for two, its figures. */
static void draw_pane(struct area area, const struct profile_view *view, const struct function_row *row)
{
    struct arena *arena = area.canvas->arena;
    const struct function *sides[] = {row->pair.before, row->pair.after};
    const char *labels[] = {view->before_label, view->after_label};
    draw_heading(area, 0,
                 view->before ? "This function" : "How much of the total the hottest counts make up");
    if (!view->before &&
        draw_cumulative_curve(area_part(area, 0, 1, area.width, area.height - 1), view->after))
        return;
    int32_t y = 1 + draw_wrapped(area, 1, area.height - 3, STYLE_BOLD, row_name(row));
    for (size_t i = 0; view->before && i < COUNT_OF(sides); i++) {
        const char *figures =
            !sides[i]
                ? "not there"
                : arena_printf(arena, "%s  %s  %s",
                               profile_count_text(arena, i ? view->after : view->before, sides[i]->count),
                               percent_text(function_share(sides[i]), false).text,
                               heat_names[sides[i]->heat]);
        draw_text(area, 0, y++, STYLE_PLAIN, arena_printf(arena, "%s: %s", labels[i], figures));
    }
}

static void draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    const struct profile_state *state = screen->state;
    const struct function_row *row = list_cursor_row(&screen->list);
    const int32_t y = draw_styled_line(area, 0, MAX_HEADER_ROWS, &state->header);
    const int32_t pane_rows = area.height < MIN_ROWS_WITH_PANE ? 0
                              : state->view.before             ? PANE_ROWS - 2
                              : area.height >= MIN_TALL_ROWS   ? TALL_PANE_ROWS
                                                               : PANE_ROWS;
    const struct area pane = draw_list_above_pane(explorer, area, y, &screen->list, pane_rows);
    if (pane.height)
        draw_pane(pane, &state->view, row);
    if (!row)
        draw_text(area, 0, y + 1, STYLE_PLAIN,
                  *screen->list.filter.text ? "No function is left. Esc drops the filter."
                  : state->view.before      ? "No function moved; a shows them all."
                                            : "It has no functions.");
}

static void close_screen(struct screen *screen)
{
    arena_release(&((struct profile_state *)screen->state)->arena);
}

static struct profile_view *front_view(const struct explorer *explorer)
{
    return &((struct profile_state *)explorer->top->state)->view;
}

static void open_function(struct explorer *explorer)
{
    const struct function_row *row = list_anchor(&explorer->top->list);
    if (row)
        function_screen_open(explorer, front_view(explorer), row);
}

/* Opens the flame graph, on the cursor's function only if the user has moved or anchored the cursor. */
static void open_flames(struct explorer *explorer)
{
    const struct function_row *row =
        explorer->top->list.is_anchored ? list_cursor_row(&explorer->top->list) : NULL;
    flame_screen_open(explorer, front_view(explorer), row ? row_function(row)->name : NULL);
}

static void open_summary(struct explorer *explorer)
{
    summary_screen_open(explorer, front_view(explorer));
}

static void toggle_mangling(struct explorer *explorer)
{
    profile_toggle_mangling(explorer, front_view(explorer));
}

static void toggle_folded_rows(struct explorer *explorer)
{
    struct profile_state *state = explorer->top->state;
    state->shows_all = !state->shows_all;
    explorer->top->is_fresh = false;
}

static void swap_profiles(struct explorer *explorer)
{
    struct profile_state *state = explorer->top->state;
    const struct loaded_file first = state->pair.items[0];
    state->pair.items[0] = state->pair.items[state->pair.count - 1];
    state->pair.items[state->pair.count - 1] = first;
    const struct profile *before = state->view.before, *after = state->view.after;
    show_profile(explorer, before && !text_equal(before->name, after->name) ? NULL : after->name);
}

static void add_profile_items(struct explorer *explorer, struct screen *menu)
{
    const struct profile_state *state = menu->below->state;
    const struct profile_file *file = &state->pair.items[state->pair.count - 1].profile_file;
    (void)explorer;
    for (size_t i = 0; i < file->profiles.count; i++)
        menu_add(menu, file->profiles.items[i].name, NULL, &file->profiles.items[i] == state->view.after,
                 (int64_t)i);
}

static void choose_profile(struct explorer *explorer, const struct menu_item *item)
{
    show_profile(explorer, item->label);
}

static void open_profile_menu(struct explorer *explorer)
{
    static const struct menu menu = {"Counts", add_profile_items, choose_profile, NULL};
    menu_open(explorer, &menu);
}

static const struct binding bindings[] = {
    {"Enter", "open", "its counters, lines, calls or instructions", open_function, .hint = "Enter parts"},
    {"f", "flames", "the flame graph", .act = open_flames},
    {"v", "summary", "the detailed summary", open_summary, .hint = "v summary"},
    {"d", "mangled", "names as they are written, or demangled", .act = toggle_mangling},
    {"m", "metric", "choose among the file's kinds of count", .act = open_profile_menu},
    {"a", "all", "show or fold the functions that did not move", .act = toggle_folded_rows},
    {"x", "against", "swap the two profiles", .act = swap_profiles},
    {PANE_BINDING},
};

const struct screen_kind profile_screen = {
    .title = "Profile",
    .keymaps = {OWN_KEYS("Profile", bindings), &sorting_keys, &searching_keys, &moving_keys,
                &copy_and_save_keys},
    .state_size = sizeof(struct profile_state),
    .searched_names = "name|remarks",
    .refresh = refresh,
    .draw = draw,
    .close = close_screen,
    .search_folded = search_folded,
    .caption = caption,
};
