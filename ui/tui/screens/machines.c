#include "ui/tui/screens/machines.h"

#include "ui/tui/current_report.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/fold.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/keys/sort.h"
#include "ui/tui/screens/compare/columns.h"
#include "ui/tui/screens/metric_menu.h"
#include "ui/views/report/machines.h"

enum { PANE_ROWS = 4, MIN_ROWS_WITH_PANE = 14 };

/* No key of this screen reloads, so the rows last as long as the screen is open. */
struct machines_state {
    struct overview_row *rows; /* one for each of the workspace's machines */
    bool has_failed;           /* a read has failed, so no more are tried */
};

static void refresh(struct explorer *explorer, struct screen *screen)
{
    struct machines_state *state = screen->state;
    const struct machines *machines = &explorer->workspace->machines;
    struct table table = overview_table();
    state->rows = state->rows ? state->rows : NEW(&screen->arena, struct overview_row, machines->count);
    for (size_t i = 0; i < machines->count; i++) {
        struct overview_row *row = &state->rows[i];
        row->machine = machines->items[i];
        row->is_marked = marks_have_machine(&explorer->marks, row->machine);
        *PUSH(&screen->content, &table.rows) = row;
        if (row->machine == explorer->report->machine)
            list_start_on(&screen->list, table.identify(row));
    }
    screen_fill_list(screen, table);
}

/* Reads one unread machine, from the first row in sight on. False if there is none, or after a failure. */
static bool read_next_machine(struct explorer *explorer, struct screen *screen)
{
    struct machines_state *state = screen->state;
    const struct table *table = &screen->list.table;
    for (size_t i = 0; !state->has_failed && i < table->rows.count; i++) {
        const struct overview_row *row = table->rows.items[(screen->list.first + i) % table->rows.count];
        if (row->is_read)
            continue;
        state->has_failed = !overview_read(explorer->workspace->db, &screen->arena, &explorer->criteria,
                                           &(struct selection){.metrics = explorer->metrics},
                                           &state->rows[row - state->rows], &explorer->message);
        screen->is_fresh = false;
        return true;
    }
    return false;
}

static struct styled_line caption(const struct screen *screen, struct arena *arena)
{
    struct styled_line line = {0};
    (void)screen;
    styled_line_add(arena, &line, STYLE_BOLD, "Each machine's latest order, against the one before");
    return line;
}

static void draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    const struct overview_row *row = list_cursor_row(&screen->list);
    struct styled_line guide = {0};
    if (!row)
        styled_line_add(area.canvas->arena, &guide, STYLE_PLAIN, "No machine is left. Esc drops the filter.");
    add_chosen_metrics(explorer, area.canvas->arena, &guide);
    const struct area pane =
        draw_list_above_pane(explorer, area, draw_styled_line(area, 0, 1, &guide), &screen->list,
                             area.height >= MIN_ROWS_WITH_PANE ? PANE_ROWS : 0);
    if (!row || !pane.height)
        return;
    draw_heading(pane, 0, row->machine->name);
    draw_styled_line(pane, 1 + draw_styled_line(pane, 1, 1, &row->shift), 2, &row->totals);
}

/* Loads the machine's newest report and closes this screen. Goes on to Report if Runs was below. */
static void open_machine(struct explorer *explorer)
{
    const struct overview_row *row = list_cursor_row(&explorer->top->list);
    if (!row || !load_report(explorer, row->machine, (const struct run_set[ROLE_COUNT]){0}))
        return;
    explorer_pop(explorer);
    if (explorer->top == explorer->tabs[RUNS_TAB])
        explorer_show_tab(explorer, REPORT_TAB);
}

/* Marks or unmarks the machine as a column of Compare, and moves down a row. */
static void toggle_mark(struct explorer *explorer)
{
    const struct overview_row *row = list_cursor_row(&explorer->top->list);
    if (row)
        compare_toggle_machine(explorer, row->machine);
    list_move(&explorer->top->list, 1);
}

static const struct binding bindings[] = {
    {"Enter", "open", "go on with this machine", open_machine, .hint = "Enter open"},
    {"Space", "mark", "mark it as a column of Compare", toggle_mark, .hint = "Space mark"},
    {"-", "unmark-all", "take back all marks", .act = compare_unmark_all},
    {PANE_BINDING},
};

const struct screen_kind machines_screen = {
    .title = "Machines",
    .keymaps = {OWN_KEYS("Machines", bindings), &sorting_keys, &searching_keys, &folding_keys, &moving_keys,
                &copy_and_save_keys},
    .state_size = sizeof(struct machines_state),
    .searched_names = "machine",
    .refresh = refresh,
    .draw = draw,
    .step = read_next_machine,
    .caption = caption,
};

void machines_screen_open(struct explorer *explorer)
{
    if (explorer->report)
        explorer_push(explorer, &machines_screen, NULL);
}
