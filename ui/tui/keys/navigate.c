/* Keys that move a list's cursor or scroll a page. */
#include "ui/tui/explorer.h"

enum { FARTHEST = INT32_MAX / 2, USUAL_PAGE = 20 };

static bool is_list(const struct screen *screen)
{
    return screen->kind->searched != NULL;
}

static void move_rows(struct explorer *explorer, int32_t rows)
{
    struct screen *screen = explorer->top;
    const int32_t last = screen->page.total ? screen->page.total - screen->page.height : FARTHEST;
    if (is_list(screen))
        list_move(&screen->list, rows);
    else
        screen->page.first = MAX(MIN(screen->page.first + rows, last), 0);
}

/* A screen that has not been drawn yet does not know its height. */
static void move_halves(struct explorer *explorer, int32_t halves)
{
    const struct screen *screen = explorer->top;
    const int32_t height = is_list(screen) ? screen->list.page : screen->page.height;
    move_rows(explorer, halves * MAX(height ? height : USUAL_PAGE, 2) / 2);
}

static void go_to_click(struct explorer *explorer)
{
    struct list *list = &explorer->top->list;
    const int32_t row = explorer->click_y - list->top;
    if (row >= 0 && row < list->page)
        list_go_to(list, list->first + (size_t)row);
}

static const struct binding bindings[] = {
    {"j Down", "down", "a row down", .act_with = move_rows, 1},
    {"k Up", "up", "a row up", .act_with = move_rows, -1},
    {"PgDn Ctrl-F", "page-down", "a page down", .act_with = move_halves, 2},
    {"PgUp Ctrl-B", "page-up", "a page up", .act_with = move_halves, -2},
    {"Ctrl-D", "half-down", "half a page down", .act_with = move_halves, 1},
    {"Ctrl-U", "half-up", "half a page up", .act_with = move_halves, -1},
    {"g Home", "first", "to the top", .act_with = move_rows, -FARTHEST},
    {"G End", "last", "to the end", .act_with = move_rows, FARTHEST},
    {"Click", NULL, NULL, .act = go_to_click},
};

const struct keymap moving_keys = KEYMAP("Moving", bindings);
