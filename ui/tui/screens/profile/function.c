#include "ui/tui/screens/profile/function.h"

#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/keys/sort.h"
#include "ui/tui/screens/profile/flame.h"
#include "ui/views/profile/function_facts.h"
#include "ui/views/profile/parts.h"

enum { MAX_NAME_ROWS = 3 };

struct function_state {
    struct profile_view *view;
    const struct function_row *function;
};

static const struct function_row *function_of(const struct screen *screen)
{
    return ((const struct function_state *)screen->state)->function;
}

static size_t index_of_highest_count(const struct table *table)
{
    size_t best = 0;
    for (size_t i = 1; i < table->rows.count; i++)
        best = row_part(table->rows.items[i])->count > row_part(table->rows.items[best])->count ? i : best;
    return best;
}

void function_screen_open(struct explorer *explorer, struct profile_view *view,
                          const struct function_row *function)
{
    struct screen *screen =
        explorer_push(explorer, &function_screen, &(struct function_state){view, function});
    screen_ensure_fresh(explorer, screen);
    if (view->after->kind == PROFILE_INSTRUCTIONS)
        list_go_to(&screen->list, index_of_highest_count(&screen->list.table));
}

static void refresh(struct explorer *explorer, struct screen *screen)
{
    (void)explorer;
    screen_fill_list(screen, parts_table(&screen->content, function_of(screen)));
}

static void draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    const struct styled_line facts = function_facts(area.canvas->arena, function_of(screen));
    int32_t y = draw_wrapped(area, 0, MAX_NAME_ROWS, STYLE_BOLD, row_name(function_of(screen)));
    (void)explorer;
    y += draw_styled_line(area, y, 2, &facts);
    list_draw(&screen->list, area_part(area, 0, y, area.width, area.height - y));
    if (!list_cursor_row(&screen->list))
        draw_text(area, 0, y + 1, STYLE_PLAIN,
                  *screen->list.filter.text ? "No part is left. Esc drops the filter."
                                            : "The profile has no details of this function.");
}

static void open_named_function(struct explorer *explorer)
{
    const struct part_row *row = list_anchor(&explorer->top->list);
    struct profile_view *view = ((const struct function_state *)explorer->top->state)->view;
    const char *name = row ? row_part(row)->function : NULL;
    for (size_t i = 0; name && i < view->rows.count; i++)
        if (text_equal(row_function(&view->rows.items[i])->name, name)) {
            function_screen_open(explorer, view, &view->rows.items[i]);
            return;
        }
    explorer_message(explorer, name ? "The profile has no entry of its own for that function."
                                    : "This row names no function.");
}

static void open_flames(struct explorer *explorer)
{
    const struct function_state *state = explorer->top->state;
    flame_screen_open(explorer, state->view, row_function(state->function)->name);
}

void profile_toggle_mangling(struct explorer *explorer, struct profile_view *view)
{
    view->shows_mangled = !view->shows_mangled;
    list_anchor(&explorer->top->list);
    explorer_invalidate(explorer);
}

static void toggle_mangling(struct explorer *explorer)
{
    profile_toggle_mangling(explorer, ((const struct function_state *)explorer->top->state)->view);
}

static void step_basis(struct explorer *explorer)
{
    profile_step_basis(explorer, ((const struct function_state *)explorer->top->state)->view);
}

static const struct binding bindings[] = {
    {"Enter", "open", "the function that this row names", open_named_function, .hint = "Enter follow"},
    {"f", "flames", "the flame graph", .act = open_flames},
    {"d", "mangled", "names as they are written, or demangled", .act = toggle_mangling},
    {BASIS_BINDING(.act = step_basis)},
};

const struct screen_kind function_screen = {
    .title = "Function",
    .keymaps = {OWN_KEYS("Function", bindings), &sorting_keys, &searching_keys, &moving_keys,
                &copy_and_save_keys},
    .state_size = sizeof(struct function_state),
    .searched_names = "part",
    .refresh = refresh,
    .draw = draw,
    .inherits_caption = true,
};
