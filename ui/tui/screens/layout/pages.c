/* The pages of a layout as one trace touches them, and the functions of one page. */
#include "ui/views/layout/pages.h"
#include "ui/tui/screens/layout/layouts.h"

enum { MAX_HEADER_ROWS = 2, LOWEST_WITH_PANE = 17, PANE_PART = 4, MAP_PART = 8 };

#define USED "●"
#define PARTLY_USED "○"
#define UNUSED "·"

struct pages_state {
    struct arena arena; /* of the view */
    struct page_view view;
};

struct page_state {
    const struct page *page;
};

static struct page_view *view_below(const struct screen *screen)
{
    while (screen->kind != &pages_screen)
        screen = screen->below;
    return &((struct pages_state *)screen->state)->view;
}

static void step_layout(struct explorer *explorer, int32_t step)
{
    struct pages_state *state = explorer->top->state;
    arena_release(&state->arena);
    page_view_open(&state->view, &state->arena, layouts_step(explorer->top, step));
    explorer->top->is_fresh = false;
}

void pages_screen_open(struct explorer *explorer)
{
    view_below(explorer_push(explorer, &pages_screen))->shows_mangled = explorer->config->shows_mangled;
    step_layout(explorer, 0);
}

static void close_pages(struct screen *screen)
{
    arena_release(&((struct pages_state *)screen->state)->arena);
}

static void refresh_pages(struct explorer *explorer, struct screen *screen)
{
    (void)explorer;
    screen_fill_list(screen, pages_table(&screen->view, view_below(screen)));
}

/* A cell for each page, or for several where they are too many. Returns the rows taken. */
static int32_t draw_map(struct area area, const struct page_view *view, const struct page *selected)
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

static bool is_sought(const struct list *list, const struct resident *resident)
{
    const struct query *query = *list->search.text ? &list->search : &list->filter;
    return *query->text && pattern_matches(&query->pattern, resident_name(resident));
}

/* The functions that are sought come first, since not all may fit. */
static void draw_pane(struct area area, const struct list *list)
{
    struct arena *arena = area.canvas->arena;
    const struct page *page = list_row(list);
    struct styled_line names = {0};
    for (int32_t pass = 0; pass < 2; pass++)
        for (const struct resident *one = page->residents; one < page->residents + page->resident_count;
             one++)
            if (is_sought(list, one) == !pass)
                styled_line_add(arena, &names,
                                !pass             ? STYLE_BOLD | STYLE_UNDERLINED
                                : one->usage.call ? STYLE_PLAIN
                                                  : STYLE_FAINT,
                                "%s %s", one->usage.call ? USED : UNUSED, resident_name(one));
    draw_heading(
        area, 0,
        arena_printf(arena, "On page %zu: " USED " called by this trace  " UNUSED " not", page_number(page)));
    draw_styled_line(area, 1, area.height - 1, &names);
}

static void draw_pages(struct explorer *explorer, struct screen *screen, struct area area)
{
    const struct page_view *view = view_below(screen);
    const struct page *page = list_row(&screen->list);
    const struct styled_line header = page_view_line(area.canvas->arena, view);
    const int32_t pane_rows = area.height >= LOWEST_WITH_PANE ? area.height / PANE_PART + 1 : 0;
    int32_t y = draw_styled_line(area, 0, MAX_HEADER_ROWS, &header);
    y += draw_map(area_part(area, 0, y, area.width, area.height / MAP_PART + 1), view, page);
    const struct area pane = draw_list_above_pane(explorer, area, y, &screen->list, pane_rows);
    if (pane.height)
        draw_pane(pane, &screen->list);
    if (!page)
        draw_text(area, 0, y + 1, STYLE_PLAIN,
                  *screen->list.filter.text ? "No page is left. Esc drops the filter." : "It has no pages.");
}

static const struct page *page_of(const struct screen *screen)
{
    return ((const struct page_state *)screen->state)->page;
}

static void refresh_page(struct explorer *explorer, struct screen *screen)
{
    (void)explorer;
    screen_fill_list(screen, residents_table(&screen->view, page_of(screen)));
}

static void draw_page(struct explorer *explorer, struct screen *screen, struct area area)
{
    struct arena *arena = area.canvas->arena;
    struct styled_line header = page_view_line(arena, view_below(screen));
    (void)explorer;
    styled_line_add(arena, &header, STYLE_BOLD, "page %zu", page_number(page_of(screen)));
    const int32_t y = draw_styled_line(area, 0, MAX_HEADER_ROWS, &header);
    list_draw(&screen->list, area_part(area, 0, y, area.width, area.height - y));
    if (!list_row(&screen->list))
        draw_text(area, 0, y + 1, STYLE_PLAIN, "No function is left. Esc drops the filter.");
}

/* On the function that was sought, if any. */
static void open_page(struct explorer *explorer)
{
    struct list *pages = &explorer->top->list;
    if (!list_anchor(pages))
        return;
    struct screen *screen = explorer_push(explorer, &page_screen);
    ((struct page_state *)screen->state)->page = list_row(pages);
    screen_freshen(explorer, screen);
    query_set(&screen->list.search, *pages->search.text ? pages->search.text : pages->filter.text);
    list_find(&screen->list, 0, 1);
}

static void step_trace(struct explorer *explorer, int32_t step)
{
    struct page_view *view = view_below(explorer->top);
    const int64_t count = (int64_t)view->score->board->program.test.count;
    page_view_select(view, (size_t)(((int64_t)view->trace + count + step) % count));
    explorer_invalidate(explorer);
}

static void toggle_names(struct explorer *explorer)
{
    struct page_view *view = view_below(explorer->top);
    view->shows_mangled = !view->shows_mangled;
    explorer_invalidate(explorer);
}

static const struct binding pages_bindings[] = {
    {"Enter", "open", "all functions of this page", open_page, .hint = "Enter functions"},
    {"Tab", "next-layout", "the same trace on the next layout", .act_with = step_layout, 1, "Tab layout"},
    PANE_BINDING,
};

static const struct binding view_bindings[] = {
    {"<", "previous-trace", "the trace before, of those that are scored", .act_with = step_trace, -1},
    {">", "next-trace", "the next one", .act_with = step_trace, 1, "< > trace"},
    {"d", "mangled", "names as they are written, or demangled", .act = toggle_names},
};

static const struct keymap pages_keys = KEYMAP("Pages", pages_bindings),
                           view_keys = KEYMAP("Traces and names", view_bindings);

const struct screen_kind pages_screen = {
    .title = "Pages",
    .keymaps = {&pages_keys, &view_keys, &searching_keys, &sorting_keys, &moving_keys, &copy_and_save_keys},
    .state_size = sizeof(struct pages_state),
    .searched = "names",
    .refresh = refresh_pages,
    .draw = draw_pages,
    .close = close_pages,
    .caption = layouts_caption,
};

const struct screen_kind page_screen = {
    .title = "Page",
    .keymaps = {&view_keys, &searching_keys, &sorting_keys, &moving_keys, &copy_and_save_keys},
    .state_size = sizeof(struct page_state),
    .searched = "function",
    .refresh = refresh_page,
    .draw = draw_page,
    .caption = layouts_caption,
};
