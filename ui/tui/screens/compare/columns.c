#include "ui/tui/screens/compare/columns.h"

#include <math.h>
#include <string.h>

#include "db/read/catalog.h"
#include "src/analysis/compare/common_order.h"
#include "src/analysis/compare/pivot.h"
#include "src/base/intern.h"
#include "ui/tui/widgets/menu.h"
#include "ui/tui/widgets/prompt.h"
#include "ui/workspace/comparisons.h"

enum { DEFAULT_ORDERS = 8, MIN_ORDERS = 2, MAX_VALUES_NAMED = 12 };

struct compare_state *compare_state_of(const struct explorer *explorer)
{
    return explorer->tabs[COMPARE_TAB]->state;
}

static uint64_t hash_of_label(const char *label)
{
    return hash_bytes(1, label, strlen(label));
}

static size_t order_count(const struct explorer *explorer)
{
    const struct machine *machine = explorer->report->machine;
    const size_t fallback = machine->has_columns              ? machine->order_count
                            : machine_has_only_pairs(machine) ? 2
                                                              : DEFAULT_ORDERS;
    return compare_state_of(explorer)->order_count ? compare_state_of(explorer)->order_count : fallback;
}

/* The newest order_count() points, or the earlier such group that holds current; groups overlap by
 * one. A machine with only one point gets the other machines beside it, at that order or else their newest.
 */
static struct run_sets last_run_sets(const struct explorer *explorer, struct arena *arena)
{
    const struct machines *machines = &explorer->workspace->machines;
    const struct machine *machine = explorer->report->machine;
    const size_t count = order_count(explorer),
                 current = run_set_point_index(explorer->report->run_sets[CURRENT]);
    struct run_sets run_sets = run_sets_up_to(arena, machine_newest_point(machine), count);
    while (run_sets.count == count && run_set_point_index(*run_sets.items) > current)
        run_sets = run_sets_up_to(arena, *run_sets.items, count);
    const bool is_alone = run_sets.count == 1;
    for (size_t i = 0; is_alone && i < machines->count && run_sets.count < count; i++) {
        const struct machine *pair[] = {machine, machines->items[i]};
        struct run_set common[COUNT_OF(pair)];
        find_common_order(pair, COUNT_OF(pair), common);
        if (pair[1] != machine)
            *PUSH(arena, &run_sets) = common[1];
    }
    return run_sets;
}

/* The marked run sets, current alone for a parameter, or the last orders. No marks resets the source. */
static struct run_sets wanted_run_sets(const struct explorer *explorer, struct arena *arena)
{
    struct compare_state *state = compare_state_of(explorer);
    struct run_sets run_sets = {0};
    if (state->source == FROM_PARAMETER)
        *PUSH(arena, &run_sets) = explorer->report->run_sets[CURRENT];
    if (state->source == FROM_MARKS)
        run_sets = marks_run_sets(arena, &explorer->marks, &explorer->workspace->machines);
    if (run_sets.count)
        return run_sets;
    state->source = FROM_LAST_ORDERS;
    return last_run_sets(explorer, arena);
}

static uint64_t cache_key_of(const struct explorer *explorer, struct run_sets run_sets, const char *parameter)
{
    uint64_t hash = hash_word(hash_of_label(parameter ? parameter : ""), explorer->workspace->revision);
    hash = hash_word(hash, explorer->criteria.aggregate);
    for (size_t i = 0; i < run_sets.count; i++)
        hash = hash_word(hash_word(hash, (uintptr_t)run_sets.items[i].order), run_sets.items[i].run);
    return hash;
}

void compare_columns_clear(struct compare_state *state)
{
    arena_release(&state->arena);
    arena_release(&state->verdict_arena);
    state->no_columns = (struct comparison){0};
    state->comparison = &state->no_columns;
}

/* Replaces the comparison, or sets `failure`. Restores the user's reference, and resets the scrolling.
 * Underlines the last column if the source is the last orders, and otherwise the second. */
static void read_comparison(struct explorer *explorer, struct run_sets run_sets, const char *parameter)
{
    struct compare_state *state = compare_state_of(explorer);
    const struct pattern *filter = state->filters_whole_names ? explorer->config->selection.filter : NULL;
    compare_columns_clear(state);
    *state->failure.text = '\0';
    state->db = explorer->workspace->db;
    struct comparison *read =
        parameter
            ? read_parameter_values(state->db, &state->arena, *run_sets.items, parameter, filter,
                                    &explorer->criteria, &state->failure)
            : read_side_by_side(state->db, &state->arena, run_sets, &explorer->criteria, &state->failure);
    struct comparison *comparison = state->comparison = read ? read : state->comparison;
    for (size_t i = 1; i < comparison->column_count; i++)
        if (hash_of_label(comparison->columns[i].label) == state->reference_hash)
            comparison_set_reference(comparison, i);
    const bool starts_at_end = state->source == FROM_LAST_ORDERS && comparison->column_count;
    state->page = (struct compare_page){.comparison = comparison,
                                        .shown = state->page.shown,
                                        .chosen = starts_at_end ? comparison->column_count - 1
                                                                : comparison->column_count > 1};
}

static void read_again_keeping_column(struct explorer *explorer, struct run_sets run_sets,
                                      const char *parameter)
{
    struct compare_state *state = compare_state_of(explorer);
    const uint64_t chosen = state->comparison->column_count
                                ? hash_of_label(state->comparison->columns[state->page.chosen].label)
                                : 0;
    read_comparison(explorer, run_sets, parameter);
    for (size_t i = 0; i < state->comparison->column_count; i++)
        if (hash_of_label(state->comparison->columns[i].label) == chosen)
            state->page.chosen = i;
}

void compare_columns_read(struct explorer *explorer, struct compare_state *state)
{
    struct arena arena = {0};
    const struct run_sets run_sets = wanted_run_sets(explorer, &arena);
    const char *parameter = state->source == FROM_PARAMETER ? state->parameter : NULL;
    const struct explorer_config *config = explorer->config;
    const bool filtered_whole_names = state->filters_whole_names;
    state->filters_whole_names =
        parameter && config->start_screen.parameter &&
        text_equal(config->selection.filter->text, explorer->tabs[COMPARE_TAB]->list.filter.text);
    const uint64_t cache_key = cache_key_of(explorer, run_sets, parameter);
    if (cache_key != state->cache_key)
        read_comparison(explorer, run_sets, parameter);
    else if (filtered_whole_names != state->filters_whole_names)
        read_again_keeping_column(explorer, run_sets, parameter);
    state->cache_key = cache_key;
    state->lacks_common_order =
        state->source == FROM_MARKS &&
        marks_lack_common_order(&arena, &explorer->marks, &explorer->workspace->machines);
    arena_release(&arena);
}

void compare_set_reference(struct compare_state *state, size_t column)
{
    state->reference_hash = hash_of_label(state->comparison->columns[column].label);
    *state->failure.text = '\0';
    arena_release(&state->verdict_arena);
    comparison_set_reference(state->comparison, column);
}

/* Sets the source, has a failed read retried, and drops the sorting, whose column may be another now. */
static void set_source(struct explorer *explorer, enum column_source source)
{
    struct screen *screen = explorer->tabs[COMPARE_TAB];
    compare_state_of(explorer)->source = source;
    if (*compare_state_of(explorer)->failure.text)
        compare_state_of(explorer)->cache_key = 0;
    screen->list.sorting = (struct sorting){0};
    screen->is_fresh = false;
}

void compare_show(struct explorer *explorer, int32_t source)
{
    if (source == FROM_MARKS && !explorer->marks.count) {
        explorer_message(
            explorer,
            "Nothing is marked yet. Space marks an order on the Runs screen, or a machine after M.");
        return;
    }
    set_source(explorer, (enum column_source)source);
    explorer_show_tab(explorer, COMPARE_TAB);
}

static void show_changed_marks(struct explorer *explorer)
{
    set_source(explorer, FROM_MARKS);
    explorer_invalidate(explorer);
    if (explorer->marks.count)
        explorer_message(explorer, "%zu marked; %d shows them side by side.", explorer->marks.count,
                         COMPARE_TAB + 1);
}

void compare_toggle_mark(struct explorer *explorer, struct run_set run_set)
{
    marks_toggle(&explorer->marks, run_set);
    show_changed_marks(explorer);
}

void compare_toggle_machine(struct explorer *explorer, const struct machine *machine)
{
    marks_toggle_machine(&explorer->marks, machine);
    show_changed_marks(explorer);
}

void compare_unmark_all(struct explorer *explorer)
{
    marks_clear(&explorer->marks);
    set_source(explorer, FROM_LAST_ORDERS);
    explorer_invalidate(explorer);
}

void compare_use_last_orders(struct explorer *explorer, size_t count)
{
    compare_state_of(explorer)->order_count = MIN(MAX(count, MIN_ORDERS), MAX_COMPARED_COLUMNS);
    set_source(explorer, FROM_LAST_ORDERS);
}

static void step_order_count(struct explorer *explorer, int32_t step)
{
    if (explorer->report)
        compare_use_last_orders(explorer,
                                MIN(order_count(explorer), machine_point_count(explorer->report->machine)) +
                                    (size_t)step);
}

static void accept_order_count(struct explorer *explorer, const char *text)
{
    double count;
    if (number_parse(text, &count) && count >= MIN_ORDERS && count <= MAX_COMPARED_COLUMNS &&
        count == floor(count))
        compare_use_last_orders(explorer, (size_t)count);
    else if (*text)
        explorer_message(explorer, "Expected a number from %d to %d.", MIN_ORDERS, MAX_COMPARED_COLUMNS);
}

static void prompt_for_order_count(struct explorer *explorer)
{
    static const struct prompt_kind kind = {"how many orders: ", .accept = accept_order_count};
    prompt_open(explorer, &kind, "");
}

/* The parameters in which the current order's tests differ. With none, or on failure, sets the message. */
static struct parameter_axes current_parameter_axes(struct explorer *explorer, struct arena *arena)
{
    const struct comparison *report = explorer->report;
    struct test_parameters parameters;
    if (!db_read_all_test_parameters(explorer->workspace->db, arena,
                                     run_set_runs(report->run_sets[CURRENT]).end - 1, &parameters,
                                     &explorer->message))
        return (struct parameter_axes){0};
    const struct parameter_axes axes = list_parameter_axes(arena, &report->series_table, &parameters);
    if (!axes.count)
        explorer_message(explorer, "The tests of %s differ in no parameter.",
                         run_set_label(arena, report->run_sets[CURRENT]));
    return axes;
}

static void add_parameter_items(struct explorer *explorer, struct screen *menu)
{
    const struct parameter_axes axes = current_parameter_axes(explorer, &menu->content);
    for (size_t i = 0; i < axes.count; i++) {
        struct parameter_axis axis = axes.items[i];
        const size_t count = axis.values.count;
        axis.values.count = MIN(count, MAX_VALUES_NAMED);
        const char *remark = arena_printf(&menu->content, "%zu tests: %s%s", axis.tests,
                                          texts_join(&menu->content, &axis.values, ", "),
                                          count > MAX_VALUES_NAMED ? ", ..." : "");
        menu_add(menu, axis.key, remark,
                 text_equal(axis.key, compare_state_of(explorer)->comparison->parameter), (int64_t)i);
    }
}

static void choose_parameter(struct explorer *explorer, const struct menu_item *item)
{
    compare_state_of(explorer)->parameter = arena_copy(&explorer->tabs[COMPARE_TAB]->arena, item->label);
    set_source(explorer, FROM_PARAMETER);
}

static void open_parameter_menu(struct explorer *explorer)
{
    static const struct menu menu = {"A column for each value of", add_parameter_items, choose_parameter,
                                     NULL};
    struct arena arena = {0};
    if (explorer->report && current_parameter_axes(explorer, &arena).count)
        menu_open(explorer, &menu);
    arena_release(&arena);
}

static const struct binding bindings[] = {
    {"L", "last-orders", "the machine's last orders", .act_with = compare_show, FROM_LAST_ORDERS},
    {"+", "more-orders", "one more of them", .act_with = step_order_count, 1},
    {"-", "fewer-orders", "one fewer", .act_with = step_order_count, -1},
    {"#", "order-count", "say how many", .act = prompt_for_order_count},
    {"c", "marked", "what Space has marked on the Runs screen", .act_with = compare_show, FROM_MARKS},
    {"p", "parameter", "the values of a parameter, within one order", open_parameter_menu,
     .hint = "p parameter"},
};

const struct keymap column_keys = KEYMAP("Columns", bindings);
