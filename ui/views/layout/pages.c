#include "ui/views/layout/pages.h"

#include "src/base/demangle.h"
#include "ui/views/rows.h"

static const struct program *view_program(const struct page_view *view)
{
    return &view->score->parent->program;
}

/* Sets each page's and function's `call` from `trace`, and adds `increment` to `traces` where it has one. */
static void apply_trace(struct page_view *view, const struct temporal_trace *trace, size_t increment)
{
    struct arena scratch = {0};
    const struct layout *layout = &view->score->layout;
    const uint32_t *touches = first_touches(&scratch, layout, view_program(view), trace);
    uint32_t *calls = NEW(&scratch, uint32_t, layout->slots.count);
    for (size_t i = trace->count; i-- > 0;)
        calls[layout->slot_of[trace->functions[i]]] = (uint32_t)i + 1;
    for (size_t i = 0; i < view->page_count; i++) {
        view->pages[i].usage.call = touches[i];
        view->pages[i].usage.traces += touches[i] ? increment : 0;
    }
    for (size_t i = 0; i < view->functions.count; i++) {
        struct placed_function *function = &view->functions.items[i];
        function->usage.call = calls[function->slot - layout->slots.items];
        function->usage.traces += function->usage.call ? increment : 0;
    }
    arena_release(&scratch);
}

void page_view_select_trace(struct page_view *view, size_t trace)
{
    view->trace = trace;
    apply_trace(view, &view_program(view)->test.items[trace], 0);
}

/* Adds a function to the pages that it spans. Functions must be added in the sequence of the layout. */
static void add_to_pages(struct page_view *view, const struct placed_function *function)
{
    const struct page_range range = slot_pages(function->slot, view_program(view));
    for (struct page *page = view->pages + range.first; page < view->pages + range.end; page++)
        if (!page->function_count++)
            *page = (struct page){{.view = view}, function, 1};
}

void page_view_open(struct page_view *view, struct arena *arena, const struct score *score)
{
    const struct layout *layout = &score->layout;
    const struct program *program = &score->parent->program;
    *view = (struct page_view){.score = score,
                               .page_count = layout_page_count(layout, program),
                               .trace = view->trace,
                               .shows_mangled = view->shows_mangled};
    view->pages = NEW(arena, struct page, view->page_count);
    for (const struct slot *slot = layout->slots.items; slot < layout->slots.items + layout->slots.count;
         slot++)
        if (slot->size)
            *PUSH(arena, &view->functions) =
                (struct placed_function){{.view = view}, slot, demangled(arena, slot->name)};
    for (size_t i = 0; i < view->functions.count; i++)
        add_to_pages(view, &view->functions.items[i]);
    for (size_t i = 0; i < program->test.count; i++)
        apply_trace(view, &program->test.items[i], 1);
    page_view_select_trace(view, view->trace);
}

struct styled_line page_view_caption(struct arena *arena, const struct page_view *view)
{
    const struct program *program = view_program(view);
    const struct temporal_trace *trace = &program->test.items[view->trace];
    struct styled_line line = {0};
    size_t touched = 0;
    for (size_t i = 0; i < view->page_count; i++)
        touched += view->pages[i].usage.call != 0;
    styled_line_add(arena, &line, STYLE_BOLD, "%s %s", view->score->letter, view->score->layout.name);
    styled_line_add(arena, &line, STYLE_PLAIN, "trace %td%s touches %zu of %zu page%s in %zu call%s",
                    trace - program->traces->traces.items + 1, program->held_out ? " (held out)" : "",
                    touched, view->page_count, plural(view->page_count), trace->count, plural(trace->count));
    return line;
}

size_t page_number(const struct page *page)
{
    return (size_t)(page - page->usage.view->pages);
}

const char *placed_function_name(const struct placed_function *function)
{
    return function->usage.view->shows_mangled ? function->slot->name : function->demangled;
}

/* These two read anything that starts with a struct trace_usage. */
static struct cell read_trace_share(struct cell_context at)
{
    const struct trace_usage *usage = at.row;
    return share_cell((double)usage->traces / (double)view_program(usage->view)->test.count);
}

static struct cell read_call(struct cell_context at)
{
    const struct trace_usage *usage = at.row;
    return usage->call ? count_cell(usage->call) : (struct cell){0};
}

static struct cell read_page_number(struct cell_context at)
{
    return count_cell(page_number(at.row));
}

enum { ALL, CALLED }; /* a page's functions, or only those that the selected trace calls */

static struct cell read_function_count(struct cell_context at)
{
    const struct page *page = at.row;
    size_t count = 0;
    for (size_t i = 0; i < page->function_count; i++)
        count += at.variant == ALL || page->functions[i].usage.call;
    return count_cell(count);
}

static struct cell read_first_name(struct cell_context at)
{
    return text_cell(placed_function_name(((const struct page *)at.row)->functions));
}

static struct cell read_names(struct cell_context at)
{
    const struct page *page = at.row;
    struct texts names = {0};
    for (size_t i = 0; i < page->function_count; i++)
        *PUSH(at.arena, &names) = placed_function_name(&page->functions[i]);
    return text_cell(texts_join(at.arena, &names, ", "));
}

static const struct column page_columns[] = {
    {"page", "Page", .read = read_page_number},
    {"functions", "Functions", read_function_count, .variant = ALL},
    {"traces_pct", "Traces", .read = read_trace_share},
    {"call", "At call", .read = read_call},
    {"called", "Called", read_function_count, CALLED, .drop_order = 1},
    {"first", "First function", read_first_name, .is_display_only = true, .min_width = 16},
    {"names", .read = read_names},
};

static uint64_t identify_page(const void *row)
{
    return page_number(row);
}

struct table pages_table(struct arena *arena, const struct page_view *view)
{
    struct table table = IDENTIFIED_TABLE_OF(page_columns, identify_page);
    for (size_t i = 0; i < view->page_count; i++)
        *PUSH(arena, &table.rows) = &view->pages[i];
    return table;
}

static struct cell read_name(struct cell_context at)
{
    return text_cell(placed_function_name(at.row));
}

static struct cell read_size(struct cell_context at)
{
    const struct placed_function *function = at.row;
    return view_program(function->usage.view)->has_sizes ? u64_cell(function->slot->size) : (struct cell){0};
}

static struct cell read_missing_or_untraced(struct cell_context at)
{
    const struct placed_function *function = at.row;
    const struct layout *layout = &function->usage.view->score->layout;
    return text_cell(function->slot >= layout->slots.items + layout->listed ? "missing"
                     : function->slot->function == NOT_TRACED               ? "untraced"
                                                                            : NULL);
}

static const struct column function_columns[] = {
    {"function", "Function", read_name, .min_width = 24},
    {"size", "Bytes", read_size, .drop_order = 2},
    {"traces_pct", "Traces", .read = read_trace_share},
    {"call", "At call", .read = read_call},
    {"remark", "Remark", read_missing_or_untraced, .drop_order = 1},
};

static uint64_t identify_function(const void *row)
{
    return ((const struct placed_function *)row)->slot->offset;
}

struct table placed_functions_table(struct arena *arena, const struct page *page)
{
    struct table table = IDENTIFIED_TABLE_OF(function_columns, identify_function);
    for (size_t i = 0; i < page->function_count; i++)
        *PUSH(arena, &table.rows) = &page->functions[i];
    return table;
}
