/* The menus that narrow the Report screen. */
#include "ui/tui/current_report.h"
#include "ui/tui/screens/report/report.h"
#include "ui/tui/widgets/menu.h"
#include "ui/views/report/columns.h"

static struct report_state *state_of(const struct explorer *explorer)
{
    return explorer->tabs[REPORT_TAB]->state;
}

/* The counts are within the filter. */
static void offer_metrics(struct explorer *explorer, struct screen *menu)
{
    const struct selection chosen = {.metrics = state_of(explorer)->metrics};
    const struct machine *machine = explorer->report->machine;
    struct texts titles = {0};
    menu_add(menu, "All metrics", NULL, !chosen.metrics.count, -1);
    for (size_t i = 0; i < machine->metric_count; i++) {
        const struct metric *metric = &machine->metrics[i];
        const size_t known = titles.count;
        texts_add_once(&menu->view, &titles, metric->title);
        if (titles.count == known || metric->is_label)
            continue;
        const struct selection selection = {&menu->below->list.filter.pattern, {&titles.items[known], 1, 1}};
        const struct tally tally =
            summarise_column(&menu->view, explorer->report, shown_reference(explorer), &selection, 0).tally;
        const char *note =
            arena_printf(&menu->view, "%zu of %zu stand out", tally_count(&tally, NOTABLE_VERDICTS),
                         tally_count(&tally, ALL_VERDICTS));
        const bool is_chosen = chosen.metrics.count && selection_holds(&chosen, NULL, metric);
        menu_add(menu, metric->title, note, is_chosen, (int64_t)i);
    }
}

static void choose_metric(struct explorer *explorer, const struct item *item)
{
    struct arena *arena = &explorer->tabs[REPORT_TAB]->arena;
    struct texts *metrics = &state_of(explorer)->metrics;
    *metrics = (struct texts){0};
    if (item->value >= 0)
        *PUSH(arena, metrics) = arena_copy(arena, item->label);
    explorer_invalidate(explorer);
}

static void offer_verdicts(struct explorer *explorer, struct screen *menu)
{
    const struct report_state *state = state_of(explorer);
    menu_add(menu, "All but unchanged", NULL, state->verdicts == NOTABLE_VERDICTS, NOTABLE_VERDICTS);
    menu_add(menu, "All", NULL, state->verdicts == EVERY_ROW, EVERY_ROW);
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        const size_t count = state->view.tally.verdicts[verdict];
        const char *label =
            arena_printf(&menu->view, "%s %s", verdict_looks[verdict].sign, verdict_names[verdict]);
        if (count)
            menu_add(menu, label, arena_printf(&menu->view, "%zu row%s", count, plural(count)),
                     state->verdicts & VERDICT_BIT(verdict), VERDICT_BIT(verdict));
    }
}

static void choose_verdicts(struct explorer *explorer, const struct item *item)
{
    state_of(explorer)->verdicts = (uint32_t)item->value;
    explorer_invalidate(explorer);
}

static void toggle_verdict(struct explorer *explorer, const struct item *item)
{
    const bool is_a_set = item->value & (item->value - 1);
    choose_verdicts(explorer, &(struct item){.value = is_a_set ? item->value
                                                               : state_of(explorer)->verdicts ^ item->value});
}

void report_menu_open(struct explorer *explorer, int32_t which)
{
    static const struct menu menus[] = {
        [METRIC_MENU] = {"Metric", offer_metrics, choose_metric, NULL},
        [VERDICT_MENU] = {"Verdicts: Enter shows only one, Space adds or removes it", offer_verdicts,
                          choose_verdicts, toggle_verdict},
    };
    if (which != MACHINE_MENU)
        menu_open(explorer, &menus[which]);
    else if (explorer->report)
        explorer_push(explorer, &machines_screen);
}
