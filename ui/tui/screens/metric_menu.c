#include "ui/tui/screens/metric_menu.h"

#include "src/analysis/compare/summary.h"
#include "ui/tui/current_report.h"
#include "ui/tui/widgets/menu.h"

/* Adds "All metrics" (-1) and each metric title once, with counts of its rows that pass the filter. */
static void add_metric_items(struct explorer *explorer, struct screen *menu)
{
    const struct selection chosen = {.metrics = explorer->metrics};
    const struct machine *machine = explorer->report->machine;
    struct texts titles = {0};
    menu_add(menu, "All metrics", NULL, !chosen.metrics.count, -1);
    for (size_t i = 0; i < machine->metric_count; i++) {
        const struct metric *metric = &machine->metrics[i];
        const size_t known = titles.count;
        texts_add_once(&menu->content, &titles, metric->title);
        if (titles.count == known || metric->is_label)
            continue;
        const struct selection selection = {&menu->below->list.filter.pattern, {&titles.items[known], 1, 1}};
        const struct tally tally =
            summarise_column(&menu->content, explorer->report, shown_reference(explorer), &selection, 0)
                .tally;
        const char *remark =
            arena_printf(&menu->content, "%zu of %zu stand out", tally_count(&tally, NOTABLE_VERDICTS),
                         tally_count(&tally, ALL_VERDICTS));
        const bool is_chosen = chosen.metrics.count && selection_matches(&chosen, NULL, metric);
        menu_add(menu, metric->title, remark, is_chosen, (int64_t)i);
    }
}

static void choose_metric(struct explorer *explorer, const struct menu_item *item)
{
    struct arena *arena = &explorer->tabs[REPORT_TAB]->arena; /* which lasts as long as the explorer */
    explorer->metrics = (struct texts){0};
    if (item->value >= 0)
        *PUSH(arena, &explorer->metrics) = arena_copy(arena, item->label);
    explorer_invalidate(explorer);
}

void metric_menu_open(struct explorer *explorer)
{
    static const struct menu menu = {"Metric", add_metric_items, choose_metric, NULL};
    menu_open(explorer, &menu);
}

void add_chosen_metrics(const struct explorer *explorer, struct arena *arena, struct styled_line *line)
{
    if (explorer->metrics.count)
        styled_line_add(arena, line, STYLE_BOLD, "only %s", texts_join(arena, &explorer->metrics, ", "));
}
