#include "ui/tui/screens/profile/profile.h"

#include "src/analysis/profile/frame_pairs.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/fold.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/keys/sort.h"
#include "ui/tui/screens/profile/flame.h"
#include "ui/tui/screens/profile/function.h"
#include "ui/tui/screens/profile/summary.h"
#include "ui/tui/widgets/menu.h"
#include "ui/views/profile/counts.h"
#include "ui/views/profile/function_facts.h"
#include "ui/views/profile/headline.h"
#include "ui/views/profile/summary.h"

enum { FUNCTION_PANE_ROWS = 4, CURVE_PANE_ROWS = 7, TALL_CURVE_PANE_ROWS = 11 };
enum { MIN_ROWS_WITH_PANE = 17, MIN_TALL_ROWS = 34, MAX_NOTE_ROWS = 2 };
enum { HEADING_MARGINS = 4, HEADLINE_GAP = 3 }; /* in cells */

struct profile_state {
    struct loaded_files pair;
    struct arena arena; /* for `view` and `widest` */
    struct profile_view view;
    struct widest_frames widest[2]; /* of the earlier and the later profile */
    bool shows_all;                 /* also the functions that are folded */

    /* The lines above the table, which last until the next refresh: */
    struct styled_line headline, notes;
    int32_t headline_width; /* that `headline` was made for; 0 if it is yet to be made */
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
    state->widest[0] =
        find_widest_frames(&state->arena, state->view.before ? state->view.before->stacks : NULL);
    state->widest[1] = find_widest_frames(&state->arena, state->view.after->stacks);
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

/* A single profile's totals. LLVM's thresholds say nothing of profiles that LLVM does not read. */
static struct styled_line totals_line(struct arena *arena, const struct profile *profile)
{
    struct styled_line line = profile_summary_line(arena, profile);
    if (profile->kind < PROFILE_STACKS)
        return line;
    line.count = 0;
    styled_line_add(arena, &line, STYLE_PLAIN, "%s function%s", count_text(arena, profile->summary.functions),
                    plural(profile->summary.functions));
    styled_line_add(arena, &line, STYLE_PLAIN, "total %s",
                    profile_count_text(arena, profile, profile->summary.total_count));
    return line;
}

/* Lists the functions; of two profiles, not the folded ones, unless `shows_all` or there is a filter. */
static void refresh(struct explorer *explorer, struct screen *screen)
{
    struct profile_state *state = screen->state;
    const struct profile_view *view = &state->view;
    const bool folds = !state->shows_all && !*screen->list.filter.text;
    struct table table = functions_table(&screen->content, view);
    (void)explorer;
    for (size_t i = 0; i < view->rows.count; i++)
        if (!folds || !function_row_is_folded(&view->rows.items[i]))
            *PUSH(&screen->content, &table.rows) = &view->rows.items[i];
    sort_functions_for_people(&table);
    screen_fill_list(screen, table);
    state->notes = view->before ? growth_notes(&screen->content, view, folds ? "a" : NULL)
                                : totals_line(&screen->content, view->after);
    if (view->compares_counts)
        styled_line_add(&screen->content, &state->notes, STYLE_FAINT, "%% compares %ss.",
                        growth_basis_names[growth_next_basis(&view->scale)]);
    state->headline_width = 0;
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

/* Names the files and, if there is a choice, which of their profiles is shown. */
static struct styled_line caption(const struct screen *screen, struct arena *arena)
{
    const struct profile_state *state = screen->state;
    struct styled_line line = profile_files_caption(arena, &state->pair);
    if (state->pair.items[state->pair.count - 1].profile_file.profiles.count > 1)
        styled_line_add(arena, &line, STYLE_PLAIN, "%s", state->view.after->name);
    return line;
}

/* Draws the function's whole name, its figures and, if the profile has stacks, its heaviest stack. */
static void draw_function_pane(struct area area, const struct profile_state *state,
                               const struct function_row *row)
{
    struct arena *arena = area.canvas->arena;
    const struct frame *frame = widest_frame(&state->widest[1], row_function(row)->name);
    frame = frame ? frame : widest_frame(&state->widest[0], row_function(row)->name);
    const char *stack = frame ? stack_text(arena, &state->view, frame, area.width) : NULL;
    const struct styled_line facts = function_facts(arena, row);
    const int32_t end = area.height - (stack != NULL);
    int32_t y = 1;
    if (text_width(arena, row_name(row)) + HEADING_MARGINS <= area.width) {
        draw_heading(area, 0, row_name(row));
    } else {
        draw_repeated(area, 0, area.width, 0, STYLE_FAINT, "─");
        y += draw_wrapped(area, y, end - y - 1, STYLE_BOLD, row_name(row));
    }
    y += draw_styled_line(area, y, end - y, &facts);
    if (stack)
        draw_text(area, 0, y, STYLE_FAINT, stack);
}

/* A profile that guides LLVM has its cumulative curve in the pane, where others have the cursor's function.
 */
static bool pane_has_curve(const struct profile_view *view)
{
    return !view->before && view->after->kind < PROFILE_STACKS && view->after->summary.cutoffs.count &&
           view->after->summary.total_count;
}

static int32_t pane_rows(const struct profile_view *view, int32_t height)
{
    if (height < MIN_ROWS_WITH_PANE)
        return 0;
    if (!pane_has_curve(view))
        return FUNCTION_PANE_ROWS + (view->after->stacks != NULL);
    return height >= MIN_TALL_ROWS ? TALL_CURVE_PANE_ROWS : CURVE_PANE_ROWS;
}

/* Draws what grew most and, only if the line has room for it, what shrank most. Returns the rows used. */
static int32_t draw_headline(struct screen *screen, struct area area)
{
    struct profile_state *state = screen->state;
    struct arena *arena = area.canvas->arena;
    struct styled_line *line = &state->headline;
    if (!state->view.before)
        return 0;
    if (!state->headline_width || state->headline_width != area.width)
        *line = growth_headline(&screen->content, &state->view, area.width);
    state->headline_width = area.width;
    int32_t x = 0;
    for (size_t i = 0; i < line->count && (!i || x + text_width(arena, line->items[i].text) <= area.width);
         i++)
        x = draw_text(area, x, 0, line->items[i].style, line->items[i].text) + HEADLINE_GAP;
    return 1;
}

static void draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    const struct profile_state *state = screen->state;
    const struct function_row *row = list_cursor_row(&screen->list);
    int32_t y = draw_headline(screen, area);
    y += draw_styled_line(area, y, MAX_NOTE_ROWS, &state->notes);
    const struct area pane =
        draw_list_above_pane(explorer, area, y, &screen->list, pane_rows(&state->view, area.height));
    if (pane.height && pane_has_curve(&state->view)) {
        draw_heading(pane, 0, "How much of the total the hottest counts make up");
        draw_cumulative_curve(area_part(pane, 0, 1, pane.width, pane.height - 1), state->view.after);
    } else if (pane.height) {
        draw_function_pane(pane, state, row);
    }
    if (!row)
        draw_text(area, 0, y + 1, STYLE_PLAIN,
                  *screen->list.filter.text ? "No function is left. Esc drops the filter."
                  : state->view.before      ? "No function stands out; a lists them all."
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

/* Opens the flame graph on the cursor's function; for a single profile, only once the cursor is anchored. */
static void open_flames(struct explorer *explorer)
{
    const struct list *list = &explorer->top->list;
    const struct function_row *row =
        list->is_anchored || front_view(explorer)->before ? list_cursor_row(list) : NULL;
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

static void step_basis(struct explorer *explorer)
{
    profile_step_basis(explorer, front_view(explorer));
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
    static const struct menu menu = {"Metrics", add_profile_items, choose_profile, NULL};
    menu_open(explorer, &menu);
}

static const struct binding bindings[] = {
    {"Enter", "open", "its counters, lines, calls or instructions", open_function, .hint = "Enter parts"},
    {"f", "flames", "the flame graph", open_flames, .hint = "f flames"},
    {"v", "summary", "the detailed summary", .act = open_summary},
    {BASIS_BINDING(.act = step_basis)},
    {"d", "mangled", "names as they are written, or demangled", .act = toggle_mangling},
    {"m", "metric", "choose among the file's metrics", .act = open_profile_menu},
    {"a", "all", "show or fold the functions that hardly moved", .act = toggle_folded_rows},
    {"x", "against", "swap the two profiles", .act = swap_profiles},
    {PANE_BINDING},
};

const struct screen_kind profile_screen = {
    .title = "Profile",
    .keymaps = {OWN_KEYS("Profile", bindings), &sorting_keys, &searching_keys, &folding_keys, &moving_keys,
                &copy_and_save_keys},
    .state_size = sizeof(struct profile_state),
    .searched_names = "name|remarks",
    .refresh = refresh,
    .draw = draw,
    .close = close_screen,
    .search_folded = search_folded,
    .caption = caption,
};
