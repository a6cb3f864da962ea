/* The Compare tab: a row for each test, and columns for the last orders, the marked ones, or a parameter. */
#include <string.h>

#include "ui/tui/current_report.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/export_bundle.h"
#include "ui/tui/keys/fold.h"
#include "ui/tui/keys/navigate.h"
#include "ui/tui/keys/open_profile.h"
#include "ui/tui/keys/orders.h"
#include "ui/tui/reload.h"
#include "ui/tui/screens/compare/bookmark.h"
#include "ui/tui/screens/compare/columns.h"
#include "ui/tui/screens/machines.h"
#include "ui/tui/screens/metric_menu.h"
#include "ui/tui/screens/test/test.h"
#include "ui/tui/screens/triage/notes.h"
#include "ui/tui/widgets/menu.h"
#include "ui/views/metric_column.h"
#include "ui/views/report/totals.h"
#include "ui/workspace/comparisons.h"

enum { DIFFERENCE_ROWS = 2 };
enum { PANE_ROWS = 4, MIN_ROWS_WITH_PANE = 14, TALL_PANE_ROWS = 7, MIN_TALL_ROWS = 30 };
enum { MAX_JUDGED_AT_ONCE = 4000 };    /* cells; more are judged between keys */
enum { DESCENDING = 1, BY_VALUE = 2 }; /* flags in a sort key's argument */

static void configure(struct screen *screen, const struct explorer_config *config)
{
    struct compare_state *state = screen->state;
    compare_columns_clear(state);
    screen->list.remark_place = REMARK_IN_TITLE;
    state->order_count = config->start_screen.last;
    state->parameter = config->start_screen.parameter;
    state->source = state->parameter ? FROM_PARAMETER : FROM_LAST_ORDERS;
    state->shows_minor = config->shows_all;
    if (!text_equal(config->start_screen.tab, screen->kind->title))
        return;
    screen->list.sorting = config->start_screen.sorting;
    row_pattern_set(&screen->list.filter, config->selection.filter->text);
}

/* Records `current`, and underlines its column if current has moved since the last refresh. */
static void choose_new_current_column(struct compare_state *state, struct run_set current)
{
    const bool has_moved = state->current.order && !run_sets_equal(state->current, current);
    for (size_t i = 0; has_moved && i < state->comparison->column_count; i++)
        if (!state->comparison->parameter && run_sets_equal(state->comparison->run_sets[i], current))
            state->page.chosen = i;
    state->current = current;
}

/* Reads the columns if need be, judges them at once if they have few cells, and fills the list. */
static void refresh(struct explorer *explorer, struct screen *screen)
{
    struct compare_state *state = screen->state;
    if (explorer->report) {
        compare_columns_read(explorer, state);
        choose_new_current_column(state, explorer->report->run_sets[CURRENT]);
    } else {
        compare_columns_clear(state);
    }
    struct comparison *comparison = state->comparison;
    if (!*state->failure.text &&
        comparison->series_table.series.count * comparison_unjudged_columns(comparison) <= MAX_JUDGED_AT_ONCE)
        judge_all_columns(state->db, &state->verdict_arena, comparison, &state->failure);
    struct table table = compare_table(&screen->content, comparison, false);
    compare_add_rows(&screen->content, &table, comparison,
                     &(struct selection){state->filters_whole_names ? NULL : &screen->list.filter.pattern,
                                         explorer->metrics},
                     state->shows_minor);
    state->page.geomeans = compare_geomeans(&screen->content, &table, comparison);
    hide_metric_told_by_units(&screen->content, &table);
    screen->list.is_prefiltered = state->filters_whole_names;
    screen_fill_list(screen, table);
}

/* Judges one unjudged column: the underlined one, or the next from those in sight on. False if none. */
static bool judge_next_column(struct explorer *explorer, struct screen *screen)
{
    struct compare_state *state = screen->state;
    struct comparison *comparison = state->comparison;
    (void)explorer;
    if (*state->failure.text || !comparison_unjudged_columns(comparison))
        return false;
    size_t column = state->page.chosen;
    for (size_t position = state->page.first; comparison->columns[column].is_judged; position++)
        column = column_at_position(comparison, position % comparison->column_count);
    judge_column(state->db, &state->verdict_arena, comparison, column, &state->failure);
    screen->is_fresh = comparison_unjudged_columns(comparison) > 0;
    return true;
}

static struct styled_line caption(const struct screen *screen, struct arena *arena)
{
    const struct compare_state *state = screen->state;
    return state->comparison->column_count ? compare_caption(arena, state->comparison)
                                           : (struct styled_line){0};
}

static void draw_status_line(const struct explorer *explorer, const struct list *list, struct area area)
{
    static const char *const guides[] = {
        [FROM_LAST_ORDERS] = "+ - more or fewer orders",
        [FROM_MARKS] = "As marked.  L last orders",
        [FROM_PARAMETER] = "p another parameter  L last orders",
    };
    struct arena *arena = area.canvas->arena;
    const struct compare_state *state = compare_state_of(explorer);
    struct styled_line line = {0};
    if (*state->failure.text)
        styled_line_add(arena, &line, STYLE_BAD, "Not all is judged: %s", state->failure.text);
    else if (comparison_unjudged_columns(state->comparison))
        styled_line_add(arena, &line, STYLE_PLAIN, "· judging: %zu to go",
                        comparison_unjudged_columns(state->comparison));
    const char *left = hidden_columns_text(arena, &state->page, list, -1),
               *right = hidden_columns_text(arena, &state->page, list, 1);
    if (left)
        styled_line_add(arena, &line, STYLE_BOLD, "%s", left);
    if (state->lacks_common_order)
        styled_line_add(arena, &line, STYLE_BOLD, "No order in common: each machine's newest");
    add_chosen_metrics(explorer, arena, &line);
    if (!left || !right)
        styled_line_add(arena, &line, STYLE_FAINT, "%s", guides[state->source]);
    const int32_t end = right ? draw_text_before(area, area.width, 0, STYLE_BOLD, right) - 1 : area.width;
    draw_styled_line(area_part(area, 0, 0, end, 1), 0, 1, &line);
}

static const char *empty_list_text(const struct explorer *explorer, struct arena *arena)
{
    const struct compare_state *state = compare_state_of(explorer);
    if (!explorer->report)
        return "There are no runs.";
    if (!state->comparison->column_count)
        return arena_printf(arena, "No columns: %s. %sL shows the last orders.", state->failure.text,
                            state->filters_whole_names ? "Esc drops the filter, and " : "");
    return "No row is left. Esc drops the filter, m chooses the metric, and a shows secondary ones.";
}

/* Below the status line, what else differs between the reference and the chosen column, if that is of another
 * machine. Returns the number of rows, which is the same for every column so that the table stays put. */
static int32_t draw_differences(const struct compare_page *page, struct area area)
{
    const struct comparison *comparison = page->comparison;
    bool has_differences = false;
    for (size_t i = 0; i < comparison->column_count; i++)
        has_differences |= i != comparison->reference && comparison->columns[i].is_judged &&
                           comparison->columns[i].telling_differences > 0;
    if (!has_differences || area.height < MIN_ROWS_WITH_PANE)
        return 0;
    const struct compared_column *column = &comparison->columns[page->chosen];
    if (page->chosen != comparison->reference && column->is_judged) {
        const struct styled_line line = difference_line(area.canvas->arena, column);
        draw_styled_line(area, 1, DIFFERENCE_ROWS, &line);
    }
    return DIFFERENCE_ROWS;
}

static void draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    struct compare_state *state = screen->state;
    const struct comparison_row *row = list_cursor_row(&screen->list);
    if (!row) {
        draw_wrapped(area, 1, area.height, STYLE_PLAIN, empty_list_text(explorer, area.canvas->arena));
        return;
    }
    const bool has_pane = !explorer->hides_pane && area.height >= MIN_ROWS_WITH_PANE;
    const int32_t pane = !has_pane ? 0 : area.height >= MIN_TALL_ROWS ? TALL_PANE_ROWS : PANE_ROWS;
    const int32_t top = 1 + draw_differences(&state->page, area);
    draw_compare_page(area_part(area, 0, top, area.width, area.height - pane - top), &state->page,
                      &screen->list);
    draw_status_line(explorer, &screen->list, area);
    if (has_pane)
        draw_compare_pane(area_part(area, 0, area.height - pane, area.width, pane), &state->page,
                          &screen->list);
}

/* All rows and the geometric means, or in brief the cursor's row. Judges any columns that are left. */
static struct table export_table(struct screen *screen, struct arena *arena, bool is_brief)
{
    struct compare_state *state = screen->state;
    const struct table *shown = &screen->list.table;
    const size_t cursor = screen->list.cursor;
    struct table table = compare_table(arena, state->comparison, true);
    for (size_t i = 0; i < shown->rows.count; i++)
        if (!is_brief || i == cursor) /* a copy, since judging the last column sorts the rows */
            *PUSH(arena, &table.rows) = memcpy(NEW(arena, struct comparison_row, 1), shown->rows.items[i],
                                               sizeof(struct comparison_row));
    if (comparison_unjudged_columns(state->comparison)) {
        judge_all_columns(state->db, &state->verdict_arena, state->comparison, &state->failure);
        screen->is_fresh = false;
    }
    if (!is_brief)
        compare_add_geomeans(arena, &table, state->comparison);
    return table;
}

static void close_screen(struct screen *screen)
{
    compare_columns_clear(screen->state);
}

static const struct series *series_in_report(const struct comparison *report, uint32_t test_id,
                                             const char *metric)
{
    for (size_t i = 0; i < report->series_table.series.count; i++) {
        const struct series *series = &report->series_table.series.items[i];
        if (series->test_id == test_id && text_equal(series->metric->name, metric))
            return series;
    }
    return NULL;
}

/* Loads a report with the column as current. A reference column of the same machine becomes previous. */
static bool load_column_report(struct explorer *explorer, const struct comparison *comparison, size_t column)
{
    const struct run_set run_set = comparison->run_sets[column],
                         reference = comparison->run_sets[comparison->reference];
    const struct machine *machine = run_set.order->machine;
    const bool is_pair = column != comparison->reference && reference.order->machine == machine;
    const struct run_set stated[ROLE_COUNT] = {
        run_set, is_pair ? reference : (struct run_set){0},
        machine == explorer->report->machine ? explorer->stated[BASELINE] : (struct run_set){0}};
    return load_report(explorer, machine, stated);
}

/* Opens the test of the cursor's cell. Unless columns are a parameter's, first loads its column's report. */
static void open_test(struct explorer *explorer)
{
    const struct compare_state *state = compare_state_of(explorer);
    const struct comparison_row *row = list_anchor(&explorer->top->list);
    const struct measurement *side = row ? row->series->sides[state->page.chosen] : NULL;
    if (!side) {
        explorer_message(explorer, "This column does not have the test; h and l choose another.");
        return;
    }
    if (!state->comparison->parameter && !load_column_report(explorer, state->comparison, state->page.chosen))
        return;
    const struct series *series =
        series_in_report(explorer->report, state->comparison->parameter ? side->test : row->series->test_id,
                         row->series->metric->name);
    if (series)
        test_screen_open(explorer, series);
}

static void move_underline(struct explorer *explorer, int32_t step)
{
    struct compare_state *state = compare_state_of(explorer);
    const int64_t last = (int64_t)state->comparison->column_count - 1;
    const int64_t position = (int64_t)position_of_column(state->comparison, state->page.chosen) + step;
    state->page.chosen = column_at_position(state->comparison, (size_t)MAX(MIN(position, last), 0));
}

static void use_as_reference(struct explorer *explorer)
{
    struct compare_state *state = compare_state_of(explorer);
    if (!state->comparison->column_count)
        return;
    list_anchor(&explorer->top->list);
    compare_set_reference(state, state->page.chosen);
    explorer->top->is_fresh = false;
}

static void cycle_shown_parts(struct explorer *explorer)
{
    struct compare_page *page = &compare_state_of(explorer)->page;
    page->shown = (page->shown + 1) % SHOWN_PARTS_COUNT;
    page->is_shown_chosen = true;
}

static void toggle_minor(struct explorer *explorer)
{
    compare_state_of(explorer)->shows_minor = !compare_state_of(explorer)->shows_minor;
    explorer->top->is_fresh = false;
}

/* Sets the sorting for the next refresh; NULL for none. Copies the name, which must outlast the table. */
static void sort_by(struct screen *screen, const struct column *column, bool descending)
{
    screen->list.sorting =
        (struct sorting){column ? arena_copy(&screen->arena, column->name) : NULL, descending};
    screen->is_fresh = false;
}

/* Sorts by the underlined column's change; by its value with BY_VALUE, and in the reference column. */
static void sort_by_chosen(struct explorer *explorer, int32_t flags)
{
    struct list *list = &explorer->top->list;
    const struct compare_state *state = compare_state_of(explorer);
    const bool is_by_value = (flags & BY_VALUE) || state->page.chosen == state->comparison->reference;
    list_anchor(list);
    if (state->comparison->column_count)
        sort_by(explorer->top,
                compare_part(&list->table, state->page.chosen, is_by_value ? PART_VALUE : PART_CHANGE),
                flags & DESCENDING);
}

static void add_sort_item(struct screen *menu, const char *label, const struct column *column)
{
    const struct list *list = &menu->below->list;
    const bool is_sorted = text_equal(list->sorting.column, column->name);
    menu_add(menu, label, is_sorted ? "choose it again to reverse" : NULL, is_sorted,
             column - list->table.columns);
}

static void add_sort_items(struct explorer *explorer, struct screen *menu)
{
    const struct comparison *comparison = compare_state_of(explorer)->comparison;
    const struct table *table = &menu->below->list.table;
    menu_add(menu, "Not sorted", NULL, !menu->below->list.sorting.column, -1);
    add_sort_item(menu, "Test", table_column(table, "test"));
    add_sort_item(menu, "Metric", table_column(table, "metric_title"));
    for (size_t i = 0; i < comparison->column_count; i++) {
        const char *label = comparison->columns[i].label;
        add_sort_item(menu, arena_printf(&menu->content, "%s: value", label),
                      compare_part(table, i, PART_VALUE));
        if (i != comparison->reference)
            add_sort_item(menu, arena_printf(&menu->content, "%s: change", label),
                          compare_part(table, i, PART_CHANGE));
    }
}

/* Sorts by the item, and goes to the top. Numbers start descending; choosing a column again reverses it. */
static void choose_sorting(struct explorer *explorer, const struct menu_item *item)
{
    struct list *list = &explorer->top->list;
    const struct column *column = item->value < 0 ? NULL : &list->table.columns[item->value];
    const bool is_name = !column || is_one_of(column->name, "test|metric_title");
    list->is_anchored = false;
    sort_by(explorer->top, column, item->is_marked ? !list->sorting.descending : !is_name);
}

static void open_sort_menu(struct explorer *explorer)
{
    static const struct menu menu = {"Sort by", add_sort_items, choose_sorting, NULL};
    menu_open(explorer, &menu);
}

/* The cursor's series in the underlined column. Empty for a parameter's values: a row is several tests. */
static struct cursor_item cursor_item(const struct explorer *explorer, const struct screen *screen)
{
    const struct compare_state *state = compare_state_of(explorer);
    const struct comparison_row *row = list_cursor_row(&screen->list);
    if (!row || state->comparison->parameter)
        return (struct cursor_item){0};
    return (struct cursor_item){.run_set = state->comparison->run_sets[state->page.chosen],
                                .series = row->series,
                                .reference = state->comparison->run_sets[state->comparison->reference]};
}

static const struct binding bindings[] = {
    {"Enter", "open", "the test's history and samples, at this column", open_test, .hint = "Enter test"},
    {"h Left", "column-left", "the column to the left", .act_with = move_underline, -1, "h l column"},
    {"l Right", "column-right", "the column to the right", .act_with = move_underline, 1},
    {"^", "first-column", "the reference, which stands first", .act_with = move_underline,
     -MAX_COMPARED_COLUMNS},
    {"$", "last-column", "the last column", .act_with = move_underline, INT16_MAX},
    {"r", "reference", "hold the others against this column", use_as_reference, .hint = "r reference"},
    {"v", "cells", "show changes only, values only, or both", cycle_shown_parts, .hint = "v cells"},
    {"[", "ascending", "sort by this column's change, smallest first", .act_with = sort_by_chosen, 0},
    {"]", "descending", "largest first", .act_with = sort_by_chosen, DESCENDING},
    {"{", "values-up", "sort by its value, smallest first", .act_with = sort_by_chosen, BY_VALUE},
    {"}", "values-down", "largest first", .act_with = sort_by_chosen, BY_VALUE | DESCENDING},
    {"s", "sort", "choose what to sort by", .act = open_sort_menu},
    {"a", "all", "show or fold secondary metrics and muted tests", .act = toggle_minor},
    {"m", "metric", "choose the metric", .act = metric_menu_open},
    {"M", "machine", "choose the machine", .act = machines_screen_open},
    {PANE_BINDING},
    {RELOAD_BINDING},
};

const struct screen_kind compare_screen = {
    .title = "Compare",
    .keymaps = {OWN_KEYS("Compare", bindings), &column_keys, &searching_keys, &order_keys, &triage_keys,
                &open_profile_keys, &folding_keys, &moving_keys, &copy_and_save_keys, &export_keys},
    .state_size = sizeof(struct compare_state),
    .searched_names = "test",
    .configure = configure,
    .refresh = refresh,
    .draw = draw,
    .cursor_item = cursor_item,
    .bookmark = compare_add_to_place,
    .go_to = compare_go_to,
    .close = close_screen,
    .export_table = export_table,
    .step = judge_next_column,
    .caption = caption,
};
