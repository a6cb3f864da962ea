/* The Runs tab: every machine's runs, newest first. Here the user chooses what is compared. */
#include "ui/views/catalog/runs.h"
#include "ui/tui/current_report.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/export_bundle.h"
#include "ui/tui/keys/fold.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/keys/orders.h"
#include "ui/tui/keys/sort.h"
#include "ui/tui/reload.h"
#include "ui/tui/screens/compare/columns.h"
#include "ui/tui/screens/machines.h"
#include "ui/tui/screens/parameters.h"
#include "ui/tui/screens/triage/notes.h"

enum { PANE_ROWS = 6, MIN_ROWS_WITH_PANE = 17 };
enum { ONE_RUN = 1 << 2 }; /* added to a binding's role: the run, not its whole order */

static void add_runs_newest_first(const struct explorer *explorer, struct screen *screen, struct table *table,
                                  const struct machine *machine)
{
    const struct run_sets marked =
        marks_run_sets(&screen->content, &explorer->marks, &explorer->workspace->machines);
    for (size_t i = machine->run_count; i-- > 0;) {
        bool is_marked = false;
        for (size_t j = 0; j < marked.count; j++)
            is_marked = is_marked || run_set_contains(marked.items[j], &machine->runs[i]);
        (is_marked ? runs_add_marked : runs_add)(
            &screen->content, table, (struct run_row){&machine->runs[i], explorer->report->run_sets});
    }
}

static void refresh(struct explorer *explorer, struct screen *screen)
{
    struct table table = runs_table();
    if (explorer->report)
        add_runs_newest_first(explorer, screen, &table, explorer->report->machine);
    for (size_t i = 0; explorer->report && i < explorer->workspace->machines.count; i++)
        if (explorer->workspace->machines.items[i] != explorer->report->machine)
            add_runs_newest_first(explorer, screen, &table, explorer->workspace->machines.items[i]);
    screen->list.remark_place = REMARK_ELSEWHERE;
    screen_fill_list(screen, table);
}

static void draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    const struct run_row *row = list_cursor_row(&screen->list);
    if (!row) {
        draw_text(area, 0, 1, STYLE_PLAIN,
                  explorer->report ? "No run is left. Esc drops the filter." : "There are no runs.");
        return;
    }
    const struct machine *machine = row->run->order->machine;
    const int32_t x =
        draw_text(area, 0, 0, STYLE_PLAIN,
                  arena_printf(area.canvas->arena, "%zu run%s in %zu order%s, sorted by %s  ",
                               machine->run_count, plural(machine->run_count), machine->order_count,
                               plural(machine->order_count), machine_basis_name(machine)));
    draw_remark(area_part(area, x, 0, area.width - x, 1), &screen->list.grid.remark);
    const struct area pane = draw_list_above_pane(explorer, area, 1, &screen->list,
                                                  area.height >= MIN_ROWS_WITH_PANE ? PANE_ROWS : 0);
    if (pane.height)
        draw_parameters_pane(explorer, pane, row->run);
}

/* The run's order. Of several runs, only this one if `flags` has ONE_RUN or the machine has one order. */
static struct run_set run_set_of(const struct run_entry *run, int32_t flags)
{
    const struct order *order = run->order;
    const bool is_single = order->run_count > 1 && ((flags & ONE_RUN) || order->machine->order_count == 1);
    return (struct run_set){order, is_single ? run->number : 0};
}

/* assign_role() for the cursor's order, or its run if `role` has ONE_RUN added. False without a row. */
static bool assign_cursor_role(struct explorer *explorer, int32_t role)
{
    const struct run_row *row = list_anchor(&explorer->top->list);
    return row && assign_role(explorer, (enum role)(role & ~ONE_RUN), run_set_of(row->run, role));
}

static void set_role(struct explorer *explorer, int32_t role)
{
    assign_cursor_role(explorer, role);
}

static void open_report(struct explorer *explorer, int32_t role)
{
    if (assign_cursor_role(explorer, role))
        explorer_show_tab(explorer, REPORT_TAB);
}

/* Marks or unmarks the cursor's order or run, and moves past it, so that Space can be pressed again. */
static void toggle_mark(struct explorer *explorer, int32_t flags)
{
    struct list *list = &explorer->top->list;
    const struct run_row *row = list_cursor_row(list);
    if (!row)
        return;
    const struct run_set marked = run_set_of(row->run, flags);
    size_t next = list->cursor + 1;
    while (next < list->table.rows.count &&
           run_set_contains(marked, ((const struct run_row *)list->table.rows.items[next])->run))
        next++;
    list_go_to(list, next);
    compare_toggle_mark(explorer, marked);
}

static void open_parameters(struct explorer *explorer)
{
    const struct run_row *row = list_cursor_row(&explorer->top->list);
    if (row)
        parameters_screen_open(explorer, row->run);
}

static struct cursor_item cursor_item(const struct explorer *explorer, const struct screen *screen)
{
    const struct run_row *row = list_cursor_row(&screen->list);
    (void)explorer;
    return row ? (struct cursor_item){.run_set = {row->run->order, 0}, .run = row->run}
               : (struct cursor_item){0};
}

static const struct binding bindings[] = {
    {"Enter", "open", "the report of this order", .act_with = open_report, CURRENT, "Enter report"},
    {"Space", "mark", "mark this order as a column of Compare, or not", .act_with = toggle_mark, 0,
     "Space mark"},
    {"c", "current", "make this order current", .act_with = set_role, CURRENT, "c p b set roles"},
    {"p", "previous", "make it previous; again, let it go", .act_with = set_role, PREVIOUS},
    {"b", "baseline", "make it the baseline; again, let it go", .act_with = set_role, BASELINE},
    {"C", "current-run", "make only this run of the order current", .act_with = set_role, CURRENT | ONE_RUN},
    {"P", "previous-run", "make only this run previous", .act_with = set_role, PREVIOUS | ONE_RUN},
    {"B", "baseline-run", "make only this run the baseline", .act_with = set_role, BASELINE | ONE_RUN},
    {"m", "mark-run", "mark only this run", .act_with = toggle_mark, ONE_RUN},
    {"-", "unmark-all", "take back all marks", .act = compare_unmark_all},
    {"L", "last-orders", "the last orders side by side", .act_with = compare_show, FROM_LAST_ORDERS},
    {"M", "machine", "how each machine stands", .act = machines_screen_open},
    {"d", "details", "all of the run's parameters", open_parameters, .hint = "d details"},
    {PANE_BINDING},
    {RELOAD_BINDING},
};

const struct screen_kind runs_screen = {
    .title = "Runs",
    .keymaps = {OWN_KEYS("Runs", bindings), &triage_keys, &searching_keys, &sorting_keys, &order_keys,
                &folding_keys, &moving_keys, &copy_and_save_keys, &export_keys},
    .searched_names = "machine|order|source|state|subject",
    .refresh = refresh,
    .draw = draw,
    .cursor_item = cursor_item,
};
