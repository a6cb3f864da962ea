#include "ui/tui/keys/fold.h"

#include "ui/tui/explorer.h"

static void toggle_group(struct explorer *explorer)
{
    if (!list_toggle_fold(&explorer->top->list))
        explorer_message(explorer, "This row is in no group, so there is nothing to fold.");
}

static void toggle_all_groups(struct explorer *explorer)
{
    struct list *list = &explorer->top->list;
    if (list->grid.grouped)
        list_toggle_all_folds(list);
    else
        explorer_message(explorer, "This table has no groups, so there is nothing to fold.");
}

static void toggle_grouping(struct explorer *explorer)
{
    list_anchor(&explorer->top->list);
    explorer->top->list.is_flat = !explorer->top->list.is_flat;
    explorer->top->is_fresh = false;
}

static const struct binding bindings[] = {
    {"Tab", "fold", "fold or unfold the row's group", toggle_group, .hint = "Tab fold"},
    {"Shift-Tab", "fold-all", "fold or unfold all groups", .act = toggle_all_groups},
    {"F", "flat", "list whole names without groups, or group them again", .act = toggle_grouping},
};

const struct keymap folding_keys = KEYMAP("Groups", bindings);
