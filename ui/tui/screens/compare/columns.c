#include "ui/tui/screens/compare/columns.h"

#include <math.h>
#include <string.h>

#include "db/read/test_parameters.h"
#include "src/analysis/compare/pivot.h"
#include "src/base/intern.h"
#include "ui/tui/widgets/menu.h"
#include "ui/tui/widgets/prompt.h"
#include "ui/workspace/comparisons.h"

enum { USUAL_ORDERS = 8, MIN_ORDERS = 2, MAX_VALUES_NAMED = 12 };

struct compare_state *compare_state_of(const struct explorer *explorer)
{
    return explorer->tabs[COMPARE_TAB]->state;
}

uint64_t hash_of_label(const char *label)
{
    return hash_bytes(1, label, strlen(label));
}

static size_t order_count(const struct explorer *explorer)
{
    const struct machine *machine = explorer->report->machine;
    const size_t usual = machine->has_columns ? machine->order_count : USUAL_ORDERS;
    return compare_state_of(explorer)->order_count ? compare_state_of(explorer)->order_count : usual;
}

/* The newest orders; if current is older, the page that holds it, each ending where the next starts. Machines
 * without a history are more use beside each other. */
static struct run_sets last_run_sets(const struct explorer *explorer, struct arena *arena)
{
    const struct machines *machines = &explorer->workspace->machines;
    const struct machine *machine = explorer->report->machine;
    const size_t count = order_count(explorer), current = run_set_point(explorer->report->run_sets[CURRENT]);
    struct run_sets run_sets = run_sets_up_to(arena, machine_newest_point(machine), count);
    while (run_sets.count == count && run_set_point(*run_sets.items) > current)
        run_sets = run_sets_up_to(arena, *run_sets.items, count);
    const bool is_alone = run_sets.count == 1;
    for (size_t i = 0; is_alone && i < machines->count && run_sets.count < count; i++)
        if (machines->items[i] != machine)
            *PUSH(arena, &run_sets) = machine_newest_point(machines->items[i]);
    return run_sets;
}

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
    return hash_word(hash, compare_state_of(explorer)->filters_whole_names);
}

void compare_columns_clear(struct compare_state *state)
{
    arena_release(&state->arena);
    arena_release(&state->verdict_arena);
    state->no_columns = (struct comparison){0};
    state->comparison = &state->no_columns;
}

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

void compare_columns_read(struct explorer *explorer, struct compare_state *state)
{
    struct arena arena = {0};
    const struct run_sets run_sets = wanted_run_sets(explorer, &arena);
    const char *parameter = state->source == FROM_PARAMETER ? state->parameter : NULL;
    const struct explorer_config *config = explorer->config;
    state->filters_whole_names =
        parameter && config->start_screen.parameter &&
        text_equal(config->selection.filter->text, explorer->tabs[COMPARE_TAB]->list.filter.text);
    const uint64_t cache_key = cache_key_of(explorer, run_sets, parameter);
    if (cache_key != state->cache_key)
        read_comparison(explorer, run_sets, parameter);
    state->cache_key = cache_key;
    arena_release(&arena);
}

/* What was sorted by may be gone, or be another column. */
static void use_source(struct explorer *explorer, enum column_source source)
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
    use_source(explorer, (enum column_source)source);
    explorer_show_tab(explorer, COMPARE_TAB);
}

void compare_toggle_mark(struct explorer *explorer, struct run_set run_set)
{
    marks_toggle(&explorer->marks, run_set);
    use_source(explorer, FROM_MARKS);
    explorer_invalidate(explorer);
    if (explorer->marks.count)
        explorer_message(explorer, "%zu marked; %d shows them side by side.", explorer->marks.count,
                         COMPARE_TAB + 1);
}

void compare_unmark_all(struct explorer *explorer)
{
    marks_clear(&explorer->marks);
    use_source(explorer, FROM_LAST_ORDERS);
    explorer_invalidate(explorer);
}

static void show_last(struct explorer *explorer, size_t count)
{
    compare_state_of(explorer)->order_count = MIN(MAX(count, MIN_ORDERS), MAX_COMPARED_COLUMNS);
    use_source(explorer, FROM_LAST_ORDERS);
}

static void change_count(struct explorer *explorer, int32_t step)
{
    if (explorer->report)
        show_last(explorer,
                  MIN(order_count(explorer), machine_point_count(explorer->report->machine)) + (size_t)step);
}

static void accept_count(struct explorer *explorer, const char *text)
{
    double count;
    if (number_parse(text, &count) && count >= MIN_ORDERS && count <= MAX_COMPARED_COLUMNS &&
        count == floor(count))
        show_last(explorer, (size_t)count);
    else if (*text)
        explorer_message(explorer, "Expected a number from %d to %d.", MIN_ORDERS, MAX_COMPARED_COLUMNS);
}

static void ask_count(struct explorer *explorer)
{
    static const struct prompt_kind kind = {"how many orders: ", .accept = accept_count};
    prompt_open(explorer, &kind, "");
}

static struct parameter_axes current_parameter_axes(struct explorer *explorer, struct arena *arena)
{
    const struct comparison *report = explorer->report;
    struct test_parameters parameters;
    if (!db_read_all_test_parameters(explorer->workspace->db, arena,
                                     run_set_runs(report->run_sets[CURRENT]).end - 1, &parameters,
                                     &explorer->message))
        return (struct parameter_axes){0};
    const struct parameter_axes parameter_axes = parameter_axes_of(arena, &report->series_table, &parameters);
    if (!parameter_axes.count)
        explorer_message(explorer, "The tests of %s differ in no parameter.",
                         run_set_label(arena, report->run_sets[CURRENT]));
    return parameter_axes;
}

static void offer_parameters(struct explorer *explorer, struct screen *menu)
{
    const struct parameter_axes parameter_axes = current_parameter_axes(explorer, &menu->view);
    for (size_t i = 0; i < parameter_axes.count; i++) {
        struct parameter_axis parameter_axis = parameter_axes.items[i];
        const size_t count = parameter_axis.values.count;
        parameter_axis.values.count = MIN(count, MAX_VALUES_NAMED);
        const char *note = arena_printf(&menu->view, "%zu tests: %s%s", parameter_axis.tests,
                                        texts_join(&menu->view, &parameter_axis.values, ", "),
                                        count > MAX_VALUES_NAMED ? ", ..." : "");
        menu_add(menu, parameter_axis.key, note,
                 text_equal(parameter_axis.key, compare_state_of(explorer)->comparison->parameter),
                 (int64_t)i);
    }
}

static void choose_parameter(struct explorer *explorer, const struct item *item)
{
    compare_state_of(explorer)->parameter = arena_copy(&explorer->tabs[COMPARE_TAB]->arena, item->label);
    use_source(explorer, FROM_PARAMETER);
}

static void ask_parameter(struct explorer *explorer)
{
    static const struct menu menu = {"A column for each value of", offer_parameters, choose_parameter, NULL};
    struct arena arena = {0};
    if (explorer->report && current_parameter_axes(explorer, &arena).count)
        menu_open(explorer, &menu);
    arena_release(&arena);
}

static const struct binding bindings[] = {
    {"L", "last-orders", "the machine's last orders", .act_with = compare_show, FROM_LAST_ORDERS},
    {"+", "more-orders", "one more of them", .act_with = change_count, 1},
    {"-", "fewer-orders", "one fewer", .act_with = change_count, -1},
    {"#", "order-count", "say how many", .act = ask_count},
    {"c", "marked", "what Space has marked on the Runs screen", .act_with = compare_show, FROM_MARKS},
    {"p", "parameter", "the values of a parameter, within one order", ask_parameter, .hint = "p parameter"},
};

const struct keymap column_keys = KEYMAP("Columns", bindings);
