#include "ui/tui/widgets/menu.h"

#include "ui/tui/keys/navigate.h"

struct menu_state {
    const struct menu *menu;
    struct table table;
};

static struct cell read_mark(struct cell_context context)
{
    return text_cell(((const struct menu_item *)context.row)->is_marked ? "●" : " ");
}

static struct cell read_label(struct cell_context context)
{
    return text_cell(((const struct menu_item *)context.row)->label);
}

static struct cell read_remark(struct cell_context context)
{
    return styled_cell(text_cell(((const struct menu_item *)context.row)->remark), STYLE_FAINT);
}

static const struct column columns[] = {
    {"mark", "", .read = read_mark},
    {"label", " ", read_label, .min_width = 30},
    {"note", " ", read_remark, .drop_order = 1, .min_width = 24},
};

static uint64_t identify(const void *row)
{
    return (uint64_t)((const struct menu_item *)row)->value;
}

void menu_add(struct screen *menu, const char *label, const char *remark, bool is_marked, int64_t value)
{
    struct menu_state *state = menu->state;
    struct menu_item *item = NEW(&menu->content, struct menu_item, 1);
    *item = (struct menu_item){label, remark, is_marked, value};
    *PUSH(&menu->content, &state->table.rows) = item;
    if (is_marked)
        list_start_on(&menu->list, identify(item));
}

static void refresh(struct explorer *explorer, struct screen *screen)
{
    struct menu_state *state = screen->state;
    screen_ensure_fresh(explorer, screen->below);
    state->table = TABLE_OF(columns);
    state->table.identify = identify;
    state->menu->add_items(explorer, screen);
    screen_fill_list(screen, state->table);
}

/* Draws the screen below, and under it the items, in up to two thirds of the area and below the title. */
static void draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    const struct menu_state *state = screen->state;
    const int32_t height =
        (int32_t)MIN(screen->list.table.rows.count + 1, (size_t)MAX(area.height * 2 / 3, 2));
    const struct area foot = area_part(area, 0, area.height - height, area.width, height);
    screen_draw(explorer, screen->below, area_part(area, 0, 0, area.width, area.height - height));
    list_draw(&screen->list, foot);
    draw_heading(foot, 0, state->menu->title);
}

static void close_and_choose(struct explorer *explorer)
{
    const struct menu *menu = ((const struct menu_state *)explorer->top->state)->menu;
    const struct menu_item *row = list_cursor_row(&explorer->top->list);
    if (!row)
        return;
    struct arena arena = {0};
    const struct menu_item item = {arena_copy(&arena, row->label), NULL, row->is_marked, row->value};
    explorer_pop(explorer);
    menu->choose(explorer, &item);
    arena_release(&arena);
}

static void toggle_or_choose(struct explorer *explorer)
{
    const struct menu *menu = ((const struct menu_state *)explorer->top->state)->menu;
    const struct menu_item *item = list_cursor_row(&explorer->top->list);
    if (!menu->toggle)
        close_and_choose(explorer);
    else if (item)
        menu->toggle(explorer, item);
}

static const struct binding bindings[] = {
    {"Enter", "choose", "choose this one", close_and_choose, .hint = "Enter choose"},
    {"Space", "toggle", "add or remove this one, where several can be chosen", .act = toggle_or_choose},
};

static const struct screen_kind menu_screen = {
    .title = "Menu",
    .keymaps = {OWN_KEYS("Menu", bindings), &searching_keys, &moving_keys},
    .state_size = sizeof(struct menu_state),
    .searched_names = "label",
    .refresh = refresh,
    .draw = draw,
    .inherits_caption = true,
};

void menu_open_anywhere(struct explorer *explorer, const struct menu *menu)
{
    explorer_push(explorer, &menu_screen, &(struct menu_state){.menu = menu});
}

void menu_open(struct explorer *explorer, const struct menu *menu)
{
    if (explorer->report || explorer->top->below || explorer->top->kind->profile_contents ||
        !explorer_has_tabs(explorer))
        menu_open_anywhere(explorer, menu);
}

bool menu_is_open(const struct explorer *explorer, const struct menu *menu)
{
    return explorer->top->kind == &menu_screen &&
           ((const struct menu_state *)explorer->top->state)->menu == menu;
}
