#include "ui/tui/screens/layout/pages.h"

#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/keys/sort.h"
#include "ui/views/layout/pages.h"

enum { MAX_HEADER_ROWS = 2, MIN_ROWS_WITH_PANE = 17, PANE_DIVISOR = 4, MAP_DIVISOR = 8 };

#define USED "●"
#define PARTLY_USED "○"
#define UNUSED "·"

/* The first three members are pages_screen_open()'s. The Page screen has a copy, and so shares the view. */
struct pages_state {
    const char *label;
    const struct table *scores;
    size_t *selected;
    struct page_view *view;
    struct arena arena; /* for what the view points to */
};

static struct page_view *view_of(const struct screen *screen)
{
    return ((const struct pages_state *)screen->state)->view;
}

static void step_layout(struct explorer *explorer, int32_t step)
{
    struct pages_state *state = explorer->top->state;
    *state->selected = index_after_step(*state->selected, step, state->scores->rows.count);
    arena_release(&state->arena);
    page_view_open(state->view, &state->arena, state->scores->rows.items[*state->selected]);
    explorer->top->is_fresh = false;
}

void pages_screen_open(struct explorer *explorer, const char *label, const struct table *scores,
                       size_t *selected)
{
    struct screen *screen = explorer_push(explorer, &pages_screen, NULL);
    struct pages_state *state = screen->state;
    *state = (struct pages_state){label, scores, .view = NEW(&screen->arena, struct page_view, 1)};
    state->selected = selected;
    state->view->shows_mangled = explorer->config->shows_mangled;
    step_layout(explorer, 0);
}

static struct styled_line caption(const struct screen *screen, struct arena *arena)
{
    const struct pages_state *state = screen->state;
    const struct program *program = &state->view->score->parent->program;
    struct styled_line line = {0};
    styled_line_add(arena, &line, STYLE_BOLD, "%s", state->label);
    styled_line_add(arena, &line, STYLE_PLAIN,
                    program->has_sizes ? "real sizes, %u bytes a page" : "%u functions a page",
                    program->page_size);
    return line;
}

static void close_pages(struct screen *screen)
{
    arena_release(&((struct pages_state *)screen->state)->arena);
}

static void refresh_pages(struct explorer *explorer, struct screen *screen)
{
    (void)explorer;
    screen_fill_list(screen, pages_table(&screen->content, view_of(screen)));
}

/* Draws a sign for each page, or group of pages, that says if the trace touches it. Returns rows taken. */
static int32_t draw_page_map(struct area area, const struct page_view *view, const struct page *selected)
{
    const size_t width = (size_t)MAX(area.width, 1), room = width * (size_t)MAX(area.height - 1, 1),
                 each = MAX((view->page_count + room - 1) / room, 1);
    size_t cell = 0;
    draw_heading(area, 0,
                 each == 1 ? "Pages in order: " USED " touched  " UNUSED " not"
                           : arena_printf(area.canvas->arena,
                                          "Pages in order, %zu to a sign: " USED " all touched  " PARTLY_USED
                                          " some  " UNUSED " none",
                                          each));
    for (size_t first = 0; first < view->page_count; first += each, cell++) {
        const size_t count = MIN(each, view->page_count - first);
        size_t touched = 0;
        for (size_t i = first; i < first + count; i++)
            touched += view->pages[i].usage.call != 0;
        draw_text(area, (int32_t)(cell % width), 1 + (int32_t)(cell / width),
                  selected && page_number(selected) / each == cell ? STYLE_REVERSED : STYLE_PLAIN,
                  touched == count ? USED
                  : touched        ? PARTLY_USED
                                   : UNUSED);
    }
    return 1 + (int32_t)((cell + width - 1) / width);
}

static bool matches_search_or_filter(const struct list *list, const struct placed_function *function)
{
    const struct row_pattern *typed = *list->search.text ? &list->search : &list->filter;
    return *typed->text && pattern_matches(&typed->pattern, placed_function_name(function));
}

/* Lists the functions of the cursor's page. Matches of the search, or else the filter, come first. */
static void draw_pane(struct area area, const struct list *list)
{
    struct arena *arena = area.canvas->arena;
    const struct page *page = list_cursor_row(list);
    struct styled_line names = {0};
    for (int32_t pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < page->function_count; i++) {
            const struct placed_function *function = &page->functions[i];
            const uint16_t style = function->usage.call ? STYLE_PLAIN : STYLE_FAINT;
            if (matches_search_or_filter(list, function) == !pass)
                styled_line_add(arena, &names, pass ? style : STYLE_BOLD | STYLE_UNDERLINED, "%s %s",
                                function->usage.call ? USED : UNUSED, placed_function_name(function));
        }
    draw_heading(
        area, 0,
        arena_printf(arena, "On page %zu: " USED " called by this trace  " UNUSED " not", page_number(page)));
    draw_styled_line(area, 1, area.height - 1, &names);
}

static void draw_pages(struct explorer *explorer, struct screen *screen, struct area area)
{
    const struct page_view *view = view_of(screen);
    const struct page *page = list_cursor_row(&screen->list);
    const struct styled_line header = page_view_caption(area.canvas->arena, view);
    const int32_t pane_rows = area.height >= MIN_ROWS_WITH_PANE ? area.height / PANE_DIVISOR + 1 : 0;
    int32_t y = draw_styled_line(area, 0, MAX_HEADER_ROWS, &header);
    y += draw_page_map(area_part(area, 0, y, area.width, area.height / MAP_DIVISOR + 1), view, page);
    const struct area pane = draw_list_above_pane(explorer, area, y, &screen->list, pane_rows);
    if (pane.height)
        draw_pane(pane, &screen->list);
    if (!page)
        draw_text(area, 0, y + 1, STYLE_PLAIN,
                  *screen->list.filter.text ? "No page is left. Esc drops the filter." : "It has no pages.");
}

static void refresh_functions(struct explorer *explorer, struct screen *screen)
{
    (void)explorer;
    screen_fill_list(screen, placed_functions_table(&screen->content, list_cursor_row(&screen->below->list)));
}

static void draw_functions(struct explorer *explorer, struct screen *screen, struct area area)
{
    struct arena *arena = area.canvas->arena;
    struct styled_line header = page_view_caption(arena, view_of(screen));
    (void)explorer;
    styled_line_add(arena, &header, STYLE_BOLD, "page %zu",
                    page_number(list_cursor_row(&screen->below->list)));
    const int32_t y = draw_styled_line(area, 0, MAX_HEADER_ROWS, &header);
    list_draw(&screen->list, area_part(area, 0, y, area.width, area.height - y));
    if (!list_cursor_row(&screen->list))
        draw_text(area, 0, y + 1, STYLE_PLAIN, "No function is left. Esc drops the filter.");
}

/* Opens the cursor's page, on the first function that matches the search or the filter. */
static void open_page(struct explorer *explorer)
{
    struct list *pages = &explorer->top->list;
    if (!list_anchor(pages))
        return;
    struct screen *screen = explorer_push(explorer, &page_screen, explorer->top->state);
    screen_ensure_fresh(explorer, screen);
    row_pattern_set(&screen->list.search, *pages->search.text ? pages->search.text : pages->filter.text);
    list_find(&screen->list, 0, 1);
}

static void step_trace(struct explorer *explorer, int32_t step)
{
    struct page_view *view = view_of(explorer->top);
    page_view_select_trace(view,
                           index_after_step(view->trace, step, view->score->parent->program.test.count));
    explorer_invalidate(explorer);
}

static void toggle_mangling(struct explorer *explorer)
{
    struct page_view *view = view_of(explorer->top);
    view->shows_mangled = !view->shows_mangled;
    explorer_invalidate(explorer);
}

static const struct binding pages_bindings[] = {
    {"Enter", "open", "all functions of this page", open_page, .hint = "Enter functions"},
    {"Tab", "next-layout", "the same trace on the next layout", .act_with = step_layout, 1, "Tab layout"},
    {PANE_BINDING},
};

static const struct binding view_bindings[] = {
    {"<", "previous-trace", "the trace before, of those that are scored", .act_with = step_trace, -1},
    {">", "next-trace", "the next one", .act_with = step_trace, 1, "< > trace"},
    {"d", "mangled", "names as they are written, or demangled", .act = toggle_mangling},
};

static const struct keymap view_keys = KEYMAP("Traces and names", view_bindings);

const struct screen_kind pages_screen = {
    .title = "Pages",
    .keymaps = {OWN_KEYS("Pages", pages_bindings), &view_keys, &searching_keys, &sorting_keys, &moving_keys,
                &copy_and_save_keys},
    .state_size = sizeof(struct pages_state),
    .searched_names = "names",
    .refresh = refresh_pages,
    .draw = draw_pages,
    .close = close_pages,
    .caption = caption,
};

const struct screen_kind page_screen = {
    .title = "Page",
    .keymaps = {&view_keys, &searching_keys, &sorting_keys, &moving_keys, &copy_and_save_keys},
    .state_size = sizeof(struct pages_state),
    .searched_names = "function",
    .refresh = refresh_functions,
    .draw = draw_functions,
    .inherits_caption = true,
};
