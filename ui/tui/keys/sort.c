#include "ui/tui/keys/sort.h"

#include "ui/tui/widgets/menu.h"

enum { ASCENDING, DESCENDING };

/* The first that exists of the underlined column, the sorted one, "change_pct" and "order"; or NULL. */
static const struct column *column_to_sort_by(const struct list *list)
{
    const char *const names[] = {list->underlined, list->sorting.column, "change_pct", "order"};
    const struct column *column = NULL;
    for (size_t i = 0; !column && i < COUNT_OF(names); i++)
        column = names[i] ? table_column(&list->table, names[i]) : NULL;
    return column;
}

/* NULL underlines nothing. Copies the name, since some tables make their names anew at each refresh. */
static void underline_column(struct screen *screen, const struct column *column)
{
    screen->list.underlined = column ? arena_copy(&screen->arena, column->name) : NULL;
}

/* Moves the underline a visible column left (-1) or right (1), wrapping. The first call only shows it. */
static void move_underline(struct explorer *explorer, int32_t step)
{
    struct list *list = &explorer->top->list;
    const struct column *chosen = column_to_sort_by(list);
    const size_t count = list->grid.slots.count;
    size_t at = 0;
    while (at + 1 < count && list->grid.slots.items[at].column != chosen)
        at++;
    for (size_t i = list->underlined ? 1 : 0; count && i <= count; i++) {
        const struct grid_slot *slot = &list->grid.slots.items[(at + (step > 0 ? i : count - i)) % count];
        if ((slot->width || !list->grid.width) && *slot->column->title) {
            underline_column(explorer->top, slot->column);
            return;
        }
    }
}

static void underline_and_sort_by(struct screen *screen, const struct column *column, bool descending)
{
    underline_column(screen, column);
    screen->list.sorting = (struct sorting){screen->list.underlined, descending};
    if (screen->is_fresh)
        list_sort(&screen->list);
}

static void sort_by_underlined(struct explorer *explorer, int32_t direction)
{
    struct list *list = &explorer->top->list;
    const struct column *column = column_to_sort_by(list);
    list_anchor(list);
    if (column)
        underline_and_sort_by(explorer->top, column, direction == DESCENDING);
}

/* Adds "unsorted" (-1) and each titled column, by index, even those that the screen is too narrow for. */
static void add_column_items(struct explorer *explorer, struct screen *menu)
{
    const struct list *list = &menu->below->list;
    const struct column *sorted =
        list->sorting.column ? table_column(&list->table, list->sorting.column) : NULL;
    (void)explorer;
    menu_add(menu, "Not sorted", NULL, !sorted, -1);
    for (size_t i = 0; i < list->grid.slots.count; i++) {
        const struct column *column = list->grid.slots.items[i].column;
        if (!*column->title)
            continue;
        const char *remark = column == sorted ? "choose it again to reverse" : NULL;
        menu_add(menu, column->title, remark, column == sorted, (int64_t)i);
    }
}

/* Sorts by the item, and goes to the top. Numbers start descending; choosing a column again reverses it. */
static void choose_sorting(struct explorer *explorer, const struct menu_item *item)
{
    struct list *list = &explorer->top->list;
    const struct grid_slot *slot = item->value < 0 ? NULL : &list->grid.slots.items[item->value];
    const bool descending = item->is_marked ? !list->sorting.descending : slot && slot->is_right_aligned;
    list->is_anchored = false;
    underline_and_sort_by(explorer->top, slot ? slot->column : NULL, descending);
}

static void open_sort_menu(struct explorer *explorer)
{
    static const struct menu menu = {"Sort by", add_column_items, choose_sorting, NULL};
    menu_open(explorer, &menu);
}

static const struct binding bindings[] = {
    {"s", "sort", "choose what to sort by", open_sort_menu, .hint = "s sort"},
    {"h Left", "column-left", "underline the column to the left", .act_with = move_underline, -1},
    {"l Right", "column-right", "underline the column to the right", .act_with = move_underline, 1},
    {"[", "ascending", "sort by that column, smallest first", .act_with = sort_by_underlined, ASCENDING},
    {"]", "descending", "sort by that column, largest first", .act_with = sort_by_underlined, DESCENDING},
};

const struct keymap sorting_keys = KEYMAP("Sorting", bindings);
