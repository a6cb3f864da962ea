#include "ui/tui/screens/layout/temporal.h"

#include "src/base/demangle.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/keys/sort.h"
#include "ui/tui/screens/layout/layouts.h"
#include "ui/views/layout/positions_plot.h"

enum { MIN_LIST_ROWS = 6 };

struct temporal_state {
    struct loaded_files pair;
    struct traced_files files;
    struct chosen_trace marked; /* the first of two to compare; has no `file` if there is none */
    bool is_mangled;
};

static void refresh_traces(struct explorer *explorer, struct screen *screen)
{
    const struct temporal_state *state = screen->state;
    (void)explorer;
    screen_fill_list(screen, traces_table(&screen->content, &state->files, state->marked));
}

static void draw_traces(struct explorer *explorer, struct screen *screen, struct area area)
{
    const struct temporal_state *state = screen->state;
    const struct styled_line totals = traces_totals(area.canvas->arena, &state->files);
    (void)explorer;
    draw_styled_line(area, 0, 1, &totals);
    draw_text(area, 0, 1, STYLE_FAINT,
              state->marked.file ? "Enter on another shows it beside the marked one."
                                 : "To compare two, mark one with Space, and press Enter on the other.");
    list_draw(&screen->list, area_part(area, 0, 2, area.width, area.height - 2));
}

static struct styled_line caption_traces(const struct screen *screen, struct arena *arena)
{
    return profile_files_caption(arena, &((const struct temporal_state *)screen->state)->pair);
}

static void refresh_calls(struct explorer *explorer, struct screen *screen)
{
    const struct temporal_state *traces = screen->below->state;
    (void)explorer;
    screen_fill_list(screen, first_calls_table(&screen->content, screen->state, traces->is_mangled));
}

static void draw_calls(struct explorer *explorer, struct screen *screen, struct area area)
{
    const struct temporal_state *traces = screen->below->state;
    const struct call_view *view = screen->state;
    const struct styled_line totals = call_view_totals(area.canvas->arena, view);
    const struct paired_call *call = list_cursor_row(&screen->list);
    const int32_t pane_rows = 1 + positions_plot_rows(view);
    draw_styled_line(area, 0, 1, &totals);
    const struct area pane = draw_list_above_pane(explorer, area, 1, &screen->list,
                                                  area.height > pane_rows + MIN_LIST_ROWS ? pane_rows : 0);
    if (!pane.height)
        return;
    const char *name = call->function->name;
    draw_heading(pane, 0, traces->is_mangled ? name : demangled(area.canvas->arena, name));
    draw_positions(area_part(pane, 0, 1, pane.width, pane.height - 1), view, call);
}

static struct styled_line caption_calls(const struct screen *screen, struct arena *arena)
{
    return call_view_caption(arena, screen->state);
}

static void open_calls(struct explorer *explorer, struct chosen_traces chosen)
{
    struct screen *screen = explorer_push(explorer, &first_calls_screen, NULL);
    *(struct call_view *)screen->state = call_view_of(&screen->arena, &chosen);
}

static void open_calls_of_all(struct explorer *explorer)
{
    const struct temporal_state *state = explorer->top->state;
    open_calls(explorer, traces_choose(&state->files, &(struct trace_choice){0}));
}

static void open_calls_of_row(struct explorer *explorer)
{
    const struct temporal_state *state = explorer->top->state;
    const struct listed_trace *row = list_cursor_row(&explorer->top->list);
    if (row)
        open_calls(explorer, state->marked.file && !row->is_marked
                                 ? (struct chosen_traces){{state->marked, row->chosen}, 2}
                                 : (struct chosen_traces){{row->chosen}, 1});
}

static void toggle_mark(struct explorer *explorer)
{
    struct screen *screen = explorer->top;
    const struct listed_trace *row = list_anchor(&screen->list);
    ((struct temporal_state *)screen->state)->marked =
        row && !row->is_marked ? row->chosen : (struct chosen_trace){0};
    screen->is_fresh = false;
}

static void toggle_mangling(struct explorer *explorer)
{
    struct temporal_state *traces = explorer->top->below->state;
    traces->is_mangled = !traces->is_mangled;
    explorer->top->is_fresh = false;
}

/* Opens the layouts of the file that the cursor's trace is in; without a trace, of the later file. */
static void open_layouts_of_row(struct explorer *explorer)
{
    const struct temporal_state *state = explorer->top->state;
    const struct listed_trace *row = list_cursor_row(&explorer->top->list);
    const size_t file = row ? (size_t)(row->chosen.file - state->files.items) : state->pair.count - 1;
    layouts_screen_open(explorer, &state->pair.items[file]);
}

static void open_layouts_of_later_file(struct explorer *explorer)
{
    const struct temporal_state *state = explorer->top->below->state;
    layouts_screen_open(explorer, &state->pair.items[state->pair.count - 1]);
}

static const struct binding trace_bindings[] = {
    {"Enter", "open", "this trace in call order, or beside the marked one", open_calls_of_row,
     .hint = "Enter calls"},
    {"Space", "mark", "mark it as the first of two, or not", toggle_mark, .hint = "Space mark"},
    {"f", "functions", "the functions across all traces", open_calls_of_all, .hint = "f functions"},
    {LAYOUTS_BINDING(open_layouts_of_row)},
};

static const struct binding call_bindings[] = {
    {"d", "mangled", "names as they are written, or demangled", .act = toggle_mangling},
    {PANE_BINDING},
    {LAYOUTS_BINDING(open_layouts_of_later_file)},
};

const struct screen_kind temporal_screen = {
    .title = "Temporal",
    .keymaps = {OWN_KEYS("Temporal traces", trace_bindings), &searching_keys, &sorting_keys, &moving_keys,
                &copy_and_save_keys},
    .state_size = sizeof(struct temporal_state),
    .searched_names = "trace",
    .refresh = refresh_traces,
    .draw = draw_traces,
    .caption = caption_traces,
};

const struct screen_kind first_calls_screen = {
    .title = "Calls",
    .keymaps = {OWN_KEYS("First calls", call_bindings), &searching_keys, &sorting_keys, &moving_keys,
                &copy_and_save_keys},
    .state_size = sizeof(struct call_view),
    .searched_names = "function",
    .refresh = refresh_calls,
    .draw = draw_calls,
    .caption = caption_calls,
};

/* Applies the sorting and filter. Unless the list was asked for, first opens Calls if there are two files, a
 * chosen trace, a sorting or a filter. */
static void apply_command_line(struct explorer *explorer, const struct explorer_config *config)
{
    const struct temporal_state *state = explorer->top->state;
    const struct start_screen *start = &config->start_screen;
    const char *filter = config->selection.filter->text;
    if (!start->traces.is_list &&
        (state->files.count > 1 || start->traces.numbers[0] || start->sorting.column || filter))
        open_calls(explorer, traces_choose(&state->files, &start->traces));
    explorer->top->list.sorting = start->sorting;
    row_pattern_set(&explorer->top->list.filter, filter);
}

void temporal_screen_open(struct explorer *explorer, const struct loaded_files *pair)
{
    struct screen *screen = explorer_push(explorer, &temporal_screen, NULL);
    *(struct temporal_state *)screen->state =
        (struct temporal_state){.pair = *pair,
                                .files = traced_files_of(&screen->arena, pair),
                                .is_mangled = explorer->config->shows_mangled};
    if (pair == explorer->config->start_screen.profile_files)
        apply_command_line(explorer, explorer->config);
    else if (pair->count > 1)
        open_calls_of_all(explorer);
}
