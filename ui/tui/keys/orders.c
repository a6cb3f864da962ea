#include "ui/tui/keys/orders.h"

#include "src/analysis/compare/report.h"
#include "ui/tui/current_report.h"
#include "ui/tui/widgets/menu.h"

/* Shows current against the baseline instead of previous, or the reverse. Says so if there is no baseline. */
static void swap_reference(struct explorer *explorer)
{
    if (!explorer->report)
        return;
    const enum role before = explorer->against;
    explorer->against = other_reference(shown_reference(explorer));
    if (!load_report(explorer, explorer->report->machine, explorer->stated))
        explorer->against = before;
    else if (shown_reference(explorer) != explorer->against)
        explorer_message(explorer, "Nothing is older than this order, so there is no baseline.");
}

static void reset_roles(struct explorer *explorer)
{
    if (explorer->report)
        load_report(explorer, explorer->report->machine, (const struct run_set[ROLE_COUNT]){0});
}

static void add_aggregate_items(struct explorer *explorer, struct screen *menu)
{
    for (enum aggregate aggregate = 0; aggregate < AGGREGATE_COUNT; aggregate++)
        menu_add(menu, aggregate_names[aggregate], NULL, aggregate == explorer->criteria.aggregate,
                 aggregate);
}

static void reload_with_aggregate(struct explorer *explorer, const struct menu_item *item)
{
    explorer->criteria.aggregate = (enum aggregate)item->value;
    if (!load_report(explorer, explorer->report->machine, explorer->stated))
        explorer->criteria = explorer->report->criteria;
}

static void open_aggregate_menu(struct explorer *explorer)
{
    static const struct menu menu = {"What stands for the samples", add_aggregate_items,
                                     reload_with_aggregate, NULL};
    menu_open(explorer, &menu);
}

static const struct binding bindings[] = {
    {"< ,", "older", "review the order before", .act_with = step_current_order, -1, "< > order"},
    {"> .", "newer", "review the order after", .act_with = step_current_order, 1},
    {"x", "against", "compare with the baseline, or with previous", .act = swap_reference},
    {"=", "reset", "back to the newest order and usual references", .act = reset_roles},
    {"A", "aggregate", "choose median, mean, min or max", .act = open_aggregate_menu},
};

const struct keymap order_keys = KEYMAP("Orders", bindings);
