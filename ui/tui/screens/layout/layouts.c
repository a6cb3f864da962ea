#include "ui/tui/screens/layout/layouts.h"

#include "ui/draw/chart.h"
#include "ui/draw/roles.h"
#include "ui/tui/frame.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/screens/layout/pages.h"
#include "ui/views/layout/scores.h"

enum { GAP = 2, MAX_NAME_WIDTH = 22, MIN_CHART_ROWS = 7, MIN_TALL_ROWS = 30, MAX_TEXT_ROWS = 3 };
enum { HELD_OUT_DIVISOR = 5 }; /* the last fifth of the traces only scores the layouts */

struct layouts_state {
    const char *label; /* of the profile file */
    struct layout_scores *scores;
    struct sorting sorting;
    struct table table; /* of struct score: a row for each layout */
    size_t selected;    /* a row of `table` */
    size_t pending;     /* how many of default_methods, from the end, have yet to run */
    int32_t percent;    /* the progress of the method that is running */
    bool shows_excess;  /* the curves show only what exceeds the lower bound */
};

void layouts_screen_start(struct explorer *explorer, const struct start_screen *start)
{
    const struct layouts_state state = {start->profile_files->items[0].label, start->scores,
                                        .sorting = start->sorting};
    explorer_push(explorer, &layouts_screen, &state);
}

bool layouts_screen_open(struct explorer *explorer, const struct loaded_file *loaded)
{
    const struct temporal_traces *traces = loaded->profile_file.traces;
    if (!traces) {
        explorer_message(explorer, "A layout needs temporal traces, and this has none.");
        return false;
    }
    struct screen *screen = explorer_push(explorer, &layouts_screen, NULL);
    const struct layout_set layout_set = {.program =
                                              program_from_file(&screen->arena, &loaded->profile_file,
                                                                traces->traces.count / HELD_OUT_DIVISOR)};
    *(struct layouts_state *)screen->state =
        (struct layouts_state){.label = loaded->label,
                               .scores = score_layouts(&screen->arena, &layout_set),
                               .pending = COUNT_OF(default_methods)};
    return true;
}

static const struct method *next_method(const struct layouts_state *state)
{
    return default_methods[COUNT_OF(default_methods) - state->pending];
}

static void redraw_if_percent_changed(void *context, double done)
{
    struct explorer *explorer = context;
    struct layouts_state *state = explorer->top->state;
    const int32_t before = state->percent;
    state->percent = (int32_t)(100 * done);
    if (state->percent != before)
        frame_show(explorer);
}

static bool run_and_score_next_method(struct explorer *explorer, struct screen *screen)
{
    struct layouts_state *state = screen->state;
    if (!state->pending)
        return false;
    const struct layout layout = layout_by_method(
        &screen->arena, next_method(state), &state->scores->program,
        &(struct search_options){.progress = redraw_if_percent_changed, .context = explorer});
    layout_scores_add(&screen->arena, state->scores, &layout);
    state->pending--;
    state->percent = 0;
    screen->is_fresh = false;
    return true;
}

static void refresh(struct explorer *explorer, struct screen *screen)
{
    struct layouts_state *state = screen->state;
    state->table = scores_table(&screen->content, state->scores);
    table_sort(&state->table, state->sorting, &explorer->message);
}

static struct styled_line caption(const struct screen *screen, struct arena *arena)
{
    struct styled_line line = {0};
    styled_line_add(arena, &line, STYLE_BOLD, "%s", ((const struct layouts_state *)screen->state)->label);
    return line;
}

/* A layout keeps its colour however the table is sorted. The first colour, which is plain, comes last. */
static uint16_t layout_style(const struct score *score)
{
    return series_style((size_t)(*score->letter - 'A') + 1);
}

/* A column of the screen: a heading, and a line for each of the table's figures. */
struct text_column {
    struct texts lines;
    int32_t width;
};

/* One layout's figures under the heading; if `score` is NULL, the figures' titles. */
static struct text_column text_column_of(struct arena *arena, const struct table *table, const char *heading,
                                         const struct score *score)
{
    struct text_column result = {0};
    *PUSH(arena, &result.lines) = heading;
    for (const struct column *column = table->columns + 1; column < table->columns + table->column_count;
         column++)
        if (column->title)
            *PUSH(arena, &result.lines) =
                score ? cell_display(arena, table_cell(arena, column, score), 0) : column->title;
    for (size_t i = 0; i < result.lines.count; i++)
        result.width = MAX(result.width, GAP + text_width(arena, result.lines.items[i]));
    return result;
}

static struct text_column *layout_columns(struct arena *arena, const struct table *table)
{
    struct text_column *columns = NEW(arena, struct text_column, table->rows.count);
    struct texts names = {0};
    for (size_t i = 0; i < table->rows.count; i++)
        *PUSH(arena, &names) = visible(arena, ((const struct score *)table->rows.items[i])->layout.name);
    const struct neighbours neighbours = index_neighbours(arena, &names);
    for (size_t i = 0; i < table->rows.count; i++) {
        const struct score *score = table->rows.items[i];
        const char *name = abbreviate(arena, &neighbours, visible(arena, score->layout.name), MAX_NAME_WIDTH);
        columns[i] = text_column_of(arena, table, arena_printf(arena, "%s %s", score->letter, name), score);
    }
    return columns;
}

/* Draws the column flush right, and returns the x after it. */
static int32_t draw_column(struct area area, int32_t x, const struct text_column *column, uint16_t top_style,
                           uint16_t style)
{
    for (size_t i = 0; i < column->lines.count; i++)
        draw_text_before(area, x + column->width, (int32_t)i, i ? style : top_style, column->lines.items[i]);
    return x + column->width;
}

/* Draws a column for each layout that fits around the selected one, then the lower bound. Returns rows. */
static int32_t draw_figures(struct area area, const struct layouts_state *state)
{
    struct arena *arena = area.canvas->arena;
    const struct score least = lower_bound_score(state->scores);
    const struct text_column titles = text_column_of(arena, &state->table, "", NULL),
                             *columns = layout_columns(arena, &state->table),
                             bound = text_column_of(arena, &state->table, least.layout.name, &least);
    size_t first = state->selected, end = first + 1;
    int32_t room = area.width - titles.width - bound.width - GAP - columns[first].width, x = titles.width;
    while (first > 0 && columns[first - 1].width <= room)
        room -= columns[--first].width;
    while (end < state->table.rows.count && columns[end].width <= room)
        room -= columns[end++].width;
    for (size_t i = 0; i < titles.lines.count; i++)
        draw_text(area, 0, (int32_t)i, STYLE_FAINT, titles.lines.items[i]);
    draw_text(area, x - 1, 0, STYLE_BOLD, first ? "‹" : "");
    for (size_t i = first; i < end; i++)
        x = draw_column(area, x, &columns[i],
                        caption_style(layout_style(state->table.rows.items[i]), area.canvas->depth) |
                            (i == state->selected ? STYLE_REVERSED : STYLE_BOLD),
                        i == state->selected ? STYLE_BOLD : STYLE_PLAIN);
    x = draw_text(area, x, 0, STYLE_BOLD, end < state->table.rows.count ? " ›" : "");
    draw_column(area, x, &bound, STYLE_FAINT, STYLE_FAINT);
    return (int32_t)titles.lines.count;
}

static struct chart_line *add_curve(struct arena *arena, struct chart *chart,
                                    const struct layouts_state *state, const struct faults *faults,
                                    uint16_t style, const char *sign)
{
    struct chart_line *line = chart_add_line(arena, chart, style, sign);
    for (size_t i = 0; i < CURVE_POINTS; i++) {
        const double pages =
            faults->curve[i] - (state->shows_excess ? state->scores->lower_bound.curve[i] : 0);
        chart_add_point(arena, line, 100.0 * (double)(i + 1) / CURVE_POINTS, pages);
        axis_cover(&chart->y, pages);
    }
    return line;
}

/* The lower bound and all layouts. The selected layout comes last, so that it covers the others. */
static struct chart fault_chart(struct arena *arena, const struct layouts_state *state)
{
    struct chart chart = {.x = {0, 100, "%", false}, .y = {0, 1, "", false}};
    add_curve(arena, &chart, state, &state->scores->lower_bound, STYLE_FAINT, NULL)->stroke = STROKE_DOTTED;
    for (size_t i = 1; i <= state->table.rows.count; i++) {
        const size_t row = (state->selected + i) % state->table.rows.count;
        const struct score *score = state->table.rows.items[row];
        add_curve(arena, &chart, state, &score->faults,
                  layout_style(score) | (row == state->selected ? STYLE_BOLD : 0), score->letter);
    }
    return chart;
}

/* Draws the chart with heading and legend. Returns the rows taken: `height`, or more if needed. */
static int32_t draw_fault_curves(struct area area, int32_t height, const struct layouts_state *state)
{
    struct arena *arena = area.canvas->arena;
    const struct chart chart = fault_chart(arena, state);
    struct styled_line legend = {0};
    for (size_t i = 0; i < state->table.rows.count; i++) {
        const struct score *score = state->table.rows.items[i];
        styled_line_add(arena, &legend, layout_style(score) | (i == state->selected ? STYLE_BOLD : 0),
                        "%s %s", score->letter, score->layout.name);
    }
    styled_line_add(arena, &legend, STYLE_FAINT, "· lower bound");

    const int32_t foot = draw_styled_line(area_part(area, 0, 0, area.width, 0), 0, MAX_TEXT_ROWS, &legend);
    const int32_t rows = MAX(height - foot - 1, MIN_CHART_ROWS + CHART_FOOTER_ROWS);
    draw_heading(area, 0,
                 state->shows_excess ? "Pages more than the lower bound, by the share of a run's calls"
                                     : "Pages touched, by the share of a run's calls");
    draw_chart(area_part(area, 0, 1, area.width, rows), &chart);
    return 1 + rows + draw_styled_line(area, 1 + rows, MAX_TEXT_ROWS, &legend);
}

static int32_t draw_remarks(struct area area, int32_t y, const struct texts *remarks)
{
    for (size_t i = 0; i < remarks->count; i++)
        y += draw_wrapped(area, y, MAX_TEXT_ROWS, STYLE_FAINT, remarks->items[i]);
    return y;
}

static int32_t draw_page(struct explorer *explorer, struct screen *screen, struct area area)
{
    struct arena *arena = area.canvas->arena;
    const struct layouts_state *state = screen->state;
    const struct styled_line basis = scores_caption(arena, &state->scores->program);
    const struct texts remarks = scores_remarks(arena, state->scores);
    const int32_t gap = area.height >= MIN_TALL_ROWS;
    int32_t y = draw_styled_line(area, 0, MAX_TEXT_ROWS, &basis) + gap;
    (void)explorer;
    if (state->pending)
        draw_text(area, 0, y++, STYLE_ODD | STYLE_BOLD,
                  arena_printf(arena, "Laying out by %s… %d%%", next_method(state)->name, state->percent));
    if (!state->table.rows.count)
        return y;
    y += draw_figures(area_scrolled(area, -y), state) + gap;
    const int32_t remark_rows = draw_remarks(area_part(area, 0, 0, area.width, 0), 0, &remarks);
    y += draw_fault_curves(area_scrolled(area, -y), area.height - y - remark_rows, state);
    return draw_remarks(area, y, &remarks);
}

static struct table export_table(struct screen *screen, struct arena *arena, bool is_brief)
{
    const struct layouts_state *state = screen->state;
    struct table table = state->table;
    (void)arena;
    if (is_brief && table.rows.count) {
        table.rows.items += state->selected;
        table.rows.count = 1;
    }
    return table;
}

static void step_layout(struct explorer *explorer, int32_t step)
{
    struct layouts_state *state = explorer->top->state;
    if (state->table.rows.count)
        state->selected = index_after_step(state->selected, step, state->table.rows.count);
}

static void open_pages(struct explorer *explorer)
{
    struct layouts_state *state = explorer->top->state;
    if (state->table.rows.count)
        pages_screen_open(explorer, state->label, &state->table, &state->selected);
}

static void toggle_excess(struct explorer *explorer)
{
    struct layouts_state *state = explorer->top->state;
    state->shows_excess = !state->shows_excess;
}

static const struct binding bindings[] = {
    {"Enter", "open", "the pages of this layout", open_pages, .hint = "Enter pages"},
    {"h Left", "left", "the layout to the left", .act_with = step_layout, -1},
    {"l Right Tab", "right", "the layout to the right", .act_with = step_layout, 1, "h l layout"},
    {"e", "excess", "curves less the lower bound, or whole", toggle_excess, .hint = "e excess"},
};

const struct screen_kind layouts_screen = {
    .title = "Layouts",
    .keymaps = {OWN_KEYS("Layouts", bindings), &moving_keys, &copy_and_save_keys},
    .state_size = sizeof(struct layouts_state),
    .refresh = refresh,
    .draw_page = draw_page,
    .export_table = export_table,
    .step = run_and_score_next_method,
    .caption = caption,
};
