/* Keys that change what is compared. */
#include "src/analysis/compare/report.h"
#include "ui/tui/current_report.h"
#include "ui/tui/widgets/menu.h"

static void walk(struct explorer *explorer, int32_t step)
{
    if (explorer->report)
        step_current_order(explorer, step);
}

static void swap_reference(struct explorer *explorer, int32_t unused)
{
    (void)unused;
    if (!explorer->report)
        return;
    const enum role before = explorer->against;
    explorer->against = other_reference(shown_reference(explorer));
    if (!load_report(explorer, explorer->report->machine, explorer->stated))
        explorer->against = before;
    else if (shown_reference(explorer) != explorer->against)
        explorer_message(explorer, "Nothing is older than this order, so there is no baseline.");
}

static void reset_roles(struct explorer *explorer, int32_t unused)
{
    (void)unused;
    if (explorer->report)
        load_report(explorer, explorer->report->machine, (const struct run_set[ROLE_COUNT]){0});
}

static void offer_aggregates(struct explorer *explorer, struct screen *menu)
{
    for (enum aggregate aggregate = 0; aggregate < AGGREGATE_COUNT; aggregate++)
        menu_add(menu, (struct item){aggregate_names[aggregate], NULL,
                                     aggregate == explorer->criteria.aggregate, aggregate});
}

static void choose_aggregate(struct explorer *explorer, const struct item *item)
{
    explorer->criteria.aggregate = (enum aggregate)item->value;
    if (!load_report(explorer, explorer->report->machine, explorer->stated))
        explorer->criteria = explorer->report->criteria;
}

static void ask_aggregate(struct explorer *explorer, int32_t unused)
{
    static const struct menu menu = {"What stands for the samples", offer_aggregates, choose_aggregate, NULL};
    (void)unused;
    menu_open(explorer, &menu);
}

static const struct binding bindings[] = {
    {"< ,", "older", "review the order before", walk, -1, "< > order"},
    {"> .", "newer", "review the order after", walk, 1, NULL},
    {"x", "against", "compare with the baseline, or with previous", swap_reference, 0, NULL},
    {"=", "reset", "back to the newest order and usual references", reset_roles, 0, NULL},
    {"A", "aggregate", "choose median, mean, min or max", ask_aggregate, 0, NULL},
};

const struct keymap order_keys = KEYMAP("Orders", bindings);
