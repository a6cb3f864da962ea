#include "ui/tui/screens/profile/timeline.h"

#include "src/base/demangle.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/keys/sort.h"
#include "ui/tui/screens/profile/thread.h"

enum { PANE_ROWS = 3, MAX_TOTALS_ROWS = 2 };
enum { CURSOR_NAME, ALL_NAMES }; /* whose details to open */

struct timeline_state {
    struct loaded_files pair;
    struct span_times times;
    struct span_choice choice;
};

static void refresh(struct explorer *explorer, struct screen *screen)
{
    const struct timeline_state *state = screen->state;
    (void)explorer;
    screen_fill_list(screen,
                     spans_table(&screen->content, &state->times, state->pair.count > 1, &state->choice));
}

/* Writes out the row's detail in the pane, under the spans' name, since the table cuts long details. */
static void draw_detail(const struct timeline_state *state, struct area pane, const struct span_time *time)
{
    const char *detail = time->label.detail ? time->label.detail : "These spans have no detail.";
    draw_heading(pane, 0, time->label.name);
    draw_wrapped(pane, 1, PANE_ROWS - 1, STYLE_PLAIN,
                 state->choice.is_mangled ? detail : demangled(pane.canvas->arena, detail));
}

static void draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    const struct timeline_state *state = screen->state;
    const struct styled_line totals = timeline_totals(area.canvas->arena, &state->pair);
    const struct styled_line headline = timeline_headline(area.canvas->arena, &state->pair, &state->times);
    const struct span_time *time = list_cursor_row(&screen->list);
    const int32_t pane = time && time->is_by_detail && area.height > 3 * PANE_ROWS ? PANE_ROWS : 0;
    (void)explorer;
    int32_t y = headline.count ? draw_styled_line(area, 0, 1, &headline) : 0;
    y += draw_styled_line(area, y, MAX_TOTALS_ROWS, &totals);
    list_draw(&screen->list, area_part(area, 0, y, area.width, area.height - y - pane));
    if (pane)
        draw_detail(state, area_part(area, 0, area.height - pane, area.width, pane), time);
    else if (!time && !*screen->list.filter.text)
        draw_text(area, 0, y + 1, STYLE_PLAIN,
                  state->times.count
                      ? "No span of that name has a detail."
                      : "No span ended before the recording did; f draws the unfinished ones.");
}

static struct styled_line caption(const struct screen *screen, struct arena *arena)
{
    return profile_files_caption(arena, &((const struct timeline_state *)screen->state)->pair);
}

static void open_details(struct explorer *explorer, int32_t scope)
{
    struct screen *names = explorer->top;
    const struct span_time *time = list_cursor_row(&names->list);
    if (!time && scope == CURSOR_NAME)
        return;
    struct screen *screen = explorer_push(explorer, &details_screen, names->state);
    struct timeline_state *state = screen->state;
    state->choice.is_by_detail = true;
    screen->list.sorting = names->list.sorting;
    if (scope == CURSOR_NAME)
        *PUSH(&screen->arena, &state->choice.names) = time->label.name;
}

static void open_thread(struct explorer *explorer)
{
    const struct timeline_state *state = explorer->top->state;
    thread_screen_open(explorer, &state->pair, list_cursor_row(&explorer->top->list),
                       state->choice.is_mangled);
}

static void toggle_mangling(struct explorer *explorer)
{
    struct timeline_state *state = explorer->top->state;
    state->choice.is_mangled = !state->choice.is_mangled;
    explorer->top->is_fresh = false;
}

static const struct binding name_bindings[] = {
    {"Enter", "open", "this name by detail: which header, which template", .act_with = open_details,
     CURSOR_NAME, "Enter details"},
    {"f", "flames", "the longest of these spans, over time", open_thread, .hint = "f timeline"},
    {"a", "all-details", "the details of all names", .act_with = open_details, ALL_NAMES, "a all"},
    {"d", "mangled", "names as they are written, or demangled", .act = toggle_mangling},
};

static const struct binding detail_bindings[] = {
    {"Enter f", "flames", "the longest of these spans, over time", open_thread, .hint = "Enter timeline"},
    {"d", "mangled", "names as they are written, or demangled", .act = toggle_mangling},
};

#define TIMELINE_SCREEN(name, keys)                                                                       \
    {                                                                                                     \
        .title = (name),                                                                                  \
        .keymaps = {keys, &searching_keys, &sorting_keys, &moving_keys, &copy_and_save_keys},             \
        .state_size = sizeof(struct timeline_state), .searched_names = "name|detail", .refresh = refresh, \
        .draw = draw, .caption = caption                                                                  \
    }

const struct screen_kind timeline_screen = TIMELINE_SCREEN("Spans", OWN_KEYS("Timeline", name_bindings));
const struct screen_kind details_screen = TIMELINE_SCREEN("Details", OWN_KEYS("Details", detail_bindings));

/* Applies the sorting and filter. Span names, which are given as metrics, first open their Details. */
static void apply_command_line(struct explorer *explorer, const struct explorer_config *config)
{
    const struct texts *wanted = &config->selection.metrics;
    explorer->top->list.sorting = config->start_screen.sorting;
    if (wanted->count)
        open_details(explorer, ALL_NAMES);
    struct timeline_state *state = explorer->top->state;
    for (size_t i = 0; i < wanted->count; i++) {
        const char *name = find_span_name(&state->times, wanted->items[i]);
        *PUSH(&explorer->top->arena, &state->choice.names) = name ? name : wanted->items[i];
    }
    row_pattern_set(&explorer->top->list.filter, config->selection.filter->text);
}

void timeline_screen_open(struct explorer *explorer, const struct loaded_files *pair)
{
    struct screen *screen = explorer_push(explorer, &timeline_screen, NULL);
    *(struct timeline_state *)screen->state =
        (struct timeline_state){.pair = *pair,
                                .times = span_times_of_pair(&screen->arena, pair),
                                .choice.is_mangled = explorer->config->shows_mangled};
    if (pair == explorer->config->start_screen.profile_files)
        apply_command_line(explorer, explorer->config);
}
