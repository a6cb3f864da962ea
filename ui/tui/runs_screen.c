/* Every machine's runs, newest first, and their parameters. Here the user picks what is compared. */
#include "ui/tables/runs.h"
#include "ui/tui/focus.h"
#include "ui/tui/parameters_screen.h"

enum { PANE_HEIGHT = 8, LOWEST_WITH_PANE = 17 };
enum { ONE_RUN = 1 << 2 }; /* added to a role */

static void add_runs(const struct explorer *explorer, struct screen *screen, struct table *table,
                     const struct machine *machine)
{
    for (size_t i = machine->run_count; i-- > 0;)
        runs_add(&screen->view, table, (struct run_row){&machine->runs[i], explorer->report->picks});
}

static void refresh(struct explorer *explorer, struct screen *screen)
{
    struct table table = runs_table();
    if (explorer->report)
        add_runs(explorer, screen, &table, explorer->report->machine);
    for (size_t i = 0; explorer->report && i < explorer->supply.machines.count; i++)
        if (explorer->supply.machines.items[i] != explorer->report->machine)
            add_runs(explorer, screen, &table, explorer->supply.machines.items[i]);
    list_fill(&screen->list, &screen->view, table);
}

static void draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    const struct run_row *row = list_row(&screen->list);
    if (!row) {
        draw_text(area, 0, 1, STYLE_PLAIN,
                  explorer->report ? "No run is left. Esc drops the filter." : "There are no runs.");
        return;
    }
    const struct machine *machine = row->run->order->machine;
    const bool has_pane = !explorer->hides_pane && area.height >= LOWEST_WITH_PANE;
    const int32_t end = area.height - (has_pane ? PANE_HEIGHT : 0);
    draw_text(area, 0, 0, STYLE_PLAIN,
              arena_printf(area.canvas->arena, "%zu run%s in %zu order%s, sorted by %s, on %s",
                           machine->run_count, plural(machine->run_count), machine->order_count,
                           plural(machine->order_count), order_basis_names[machine->basis], machine->name));
    list_draw(&screen->list, area_part(area, 0, 1, area.width, end - 1));
    if (has_pane)
        draw_parameters_pane(explorer, area_part(area, 0, end, area.width, PANE_HEIGHT), row->run);
}

static bool pick_row(struct explorer *explorer, int32_t argument)
{
    struct list *list = &explorer->top->list;
    const struct run_row *row = list_row(list);
    if (!row)
        return false;
    const struct order *order = row->run->order;
    const bool is_single = order->run_count > 1 && ((argument & ONE_RUN) || order->machine->order_count == 1);
    list_go_to(list, list->cursor);
    return focus_pick(explorer, (enum role)(argument & ~ONE_RUN),
                      (struct pick){order, is_single ? row->run->number : 0});
}

static void pick(struct explorer *explorer, int32_t argument)
{
    pick_row(explorer, argument);
}

static void open_report(struct explorer *explorer, int32_t argument)
{
    if (pick_row(explorer, argument))
        explorer_show_tab(explorer, REPORT_TAB);
}

static void open_parameters(struct explorer *explorer, int32_t unused)
{
    (void)unused;
    const struct run_row *row = list_row(&explorer->top->list);
    if (row)
        parameters_screen_open(explorer, row->run);
}

static const struct binding bindings[] = {
    {"Enter", "open", "the report of this order", open_report, CURRENT, "Enter report"},
    {"c", "current", "make this order current", pick, CURRENT, "c current"},
    {"p", "previous", "make it previous; again, let it go", pick, PREVIOUS, "p previous"},
    {"b", "baseline", "make it the baseline; again, let it go", pick, BASELINE, "b baseline"},
    {"C", "current-run", "make only this run of the order current", pick, CURRENT | ONE_RUN, NULL},
    {"P", "previous-run", "make only this run previous", pick, PREVIOUS | ONE_RUN, NULL},
    {"B", "baseline-run", "make only this run the baseline", pick, BASELINE | ONE_RUN, NULL},
    {"d", "details", "all of the run's parameters", open_parameters, 0, "d details"},
    {"i", "pane", "hide or show the lower pane", explorer_toggle_pane, 0, NULL},
    {"R", "reload", "read the cache or the files again", focus_reload, 0, NULL},
};

static const struct keymap runs_keys = KEYMAP("Runs", bindings);

const struct screen_kind runs_screen = {
    .title = "Runs",
    .keymaps = {&runs_keys, &searching_keys, &sorting_keys, &order_keys, &moving_keys, &sharing_keys,
                &general_keys},
    .searched = "machine|order|source",
    .refresh = refresh,
    .draw = draw,
};
