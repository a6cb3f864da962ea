#include "ui/tui/keys/sort.h"

#include "ui/tui/widgets/menu.h"

enum { ASCENDING, DESCENDING };

/* Until the user chooses, it is the column that is sorted by, or the change, or the order. */
static const struct column *chosen_column(const struct list *list)
{
    const char *const names[] = {list->chosen, list->sorting.column, "change_pct", "order"};
    const struct column *column = NULL;
    for (size_t i = 0; !column && i < COUNT_OF(names); i++)
        column = names[i] ? table_column(&list->table, names[i]) : NULL;
    return column;
}

/* Some tables make their columns' names in the view, which the next refresh frees. */
static void underline(struct screen *screen, const struct column *column)
{
    screen->list.chosen = column ? arena_copy(&screen->arena, column->name) : NULL;
}

static void choose_column(struct explorer *explorer, int32_t step)
{
    struct list *list = &explorer->top->list;
    const struct column *chosen = chosen_column(list);
    const size_t count = list->grid.slots.count;
    size_t at = 0;
    while (at + 1 < count && list->grid.slots.items[at].column != chosen)
        at++;
    for (size_t i = list->chosen ? 1 : 0; count && i <= count; i++) { /* the first key shows where it is */
        const struct grid_slot *slot = &list->grid.slots.items[(at + (step > 0 ? i : count - i)) % count];
        if ((slot->width || !list->grid.width) && *slot->column->title) {
            underline(explorer->top, slot->column);
            return;
        }
    }
}

static void sort_by(struct screen *screen, const struct column *column, bool descending)
{
    underline(screen, column);
    screen->list.sorting = (struct sorting){screen->list.chosen, descending};
    if (screen->is_fresh)
        list_sort(&screen->list);
}

static void sort_chosen(struct explorer *explorer, int32_t direction)
{
    struct list *list = &explorer->top->list;
    const struct column *column = chosen_column(list);
    list_anchor(list);
    if (column)
        sort_by(explorer->top, column, direction == DESCENDING);
}

/* Also the columns that the screen is too narrow for. */
static void offer_columns(struct explorer *explorer, struct screen *menu)
{
    const struct list *list = &menu->below->list;
    const struct column *sorted =
        list->sorting.column ? table_column(&list->table, list->sorting.column) : NULL;
    (void)explorer;
    menu_add(menu, "As it first was", NULL, !sorted, -1);
    for (size_t i = 0; i < list->grid.slots.count; i++) {
        const struct column *column = list->grid.slots.items[i].column;
        if (!*column->title)
            continue;
        const char *note = column == sorted ? "choose it again to reverse" : NULL;
        menu_add(menu, column->title, note, column == sorted, (int64_t)i);
    }
}

static void choose_sorting(struct explorer *explorer, const struct item *item)
{
    struct list *list = &explorer->top->list;
    const struct grid_slot *slot = item->value < 0 ? NULL : &list->grid.slots.items[item->value];
    const bool descending = item->is_marked ? !list->sorting.descending : slot && slot->is_flush_right;
    list->is_anchored = false;
    sort_by(explorer->top, slot ? slot->column : NULL, descending);
}

static void ask_sorting(struct explorer *explorer)
{
    static const struct menu menu = {"Sort by", offer_columns, choose_sorting, NULL};
    menu_open(explorer, &menu);
}

static const struct binding bindings[] = {
    {"s", "sort", "choose what to sort by", ask_sorting, .hint = "s sort"},
    {"h Left", "column-left", "underline the column to the left", .act_with = choose_column, -1},
    {"l Right", "column-right", "underline the column to the right", .act_with = choose_column, 1},
    {"[", "ascending", "sort by that column, smallest first", .act_with = sort_chosen, ASCENDING},
    {"]", "descending", "sort by that column, largest first", .act_with = sort_chosen, DESCENDING},
};

const struct keymap sorting_keys = KEYMAP("Sorting", bindings);
