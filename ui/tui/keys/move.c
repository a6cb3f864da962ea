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

static void go_to_click(struct explorer *explorer, int32_t unused)
{
    (void)unused;
    struct list *list = &explorer->top->list;
    const int32_t row = explorer->click_y - list->top;
    if (row >= 0 && row < list->page)
        list_go_to(list, list->first + (size_t)row);
}

static const struct binding bindings[] = {
    {"j Down", "down", "a row down", move_rows, 1, NULL},
    {"k Up", "up", "a row up", move_rows, -1, NULL},
    {"PgDn Ctrl-F", "page-down", "a page down", move_halves, 2, NULL},
    {"PgUp Ctrl-B", "page-up", "a page up", move_halves, -2, NULL},
    {"Ctrl-D", "half-down", "half a page down", move_halves, 1, NULL},
    {"Ctrl-U", "half-up", "half a page up", move_halves, -1, NULL},
    {"g Home", "first", "to the top", move_rows, -FARTHEST, NULL},
    {"G End", "last", "to the end", move_rows, FARTHEST, NULL},
    {"Click", NULL, NULL, go_to_click, 0, NULL},
};

const struct keymap moving_keys = KEYMAP("Moving", bindings);
