/* Which columns the Compare screen has, and the keys that choose them. */
#include <math.h>
#include <string.h>

#include "db/read/test_parameters.h"
#include "src/base/intern.h"
#include "ui/tui/screens/compare/compare.h"
#include "ui/tui/widgets/menu.h"

enum { USUAL_ORDERS = 8, FEWEST_ORDERS = 2, MOST_VALUES_NAMED = 12 };

static struct compare_state *state_of(const struct explorer *explorer)
{
    return explorer->tabs[COMPARE_TAB]->state;
}

uint64_t label_identity(const char *label)
{
    return hash_bytes(1, label, strlen(label));
}

static size_t order_count(const struct explorer *explorer)
{
    const struct machine *machine = explorer->report->machine;
    const size_t usual = machine->basis == BY_COLUMN ? machine->order_count : USUAL_ORDERS;
    return state_of(explorer)->last ? state_of(explorer)->last : usual;
}

/* The newest orders; if current is older, the page that holds it, each ending where the next starts. Machines
 * without a history are more use beside each other. */
static struct picks last_picks(const struct explorer *explorer, struct arena *arena)
{
    const struct machines *machines = &explorer->supply.machines;
    const struct machine *machine = explorer->report->machine;
    const size_t count = order_count(explorer), current = pick_stop(explorer->report->picks[CURRENT]);
    struct picks picks = picks_up_to(arena, newest_stop(machine), count);
    while (picks.count == count && pick_stop(*picks.items) > current)
        picks = picks_up_to(arena, *picks.items, count);
    const bool is_alone = picks.count == 1;
    for (size_t i = 0; is_alone && i < machines->count && picks.count < count; i++)
        if (machines->items[i] != machine)
            *PUSH(arena, &picks) = newest_stop(machines->items[i]);
    return picks;
}

static struct picks wanted_picks(const struct explorer *explorer, struct arena *arena)
{
    struct compare_state *state = state_of(explorer);
    struct picks picks = {0};
    if (state->source == FROM_PARAMETER)
        *PUSH(arena, &picks) = explorer->report->picks[CURRENT];
    if (state->source == FROM_MARKS)
        picks = marks_picks(arena, &explorer->marks, &explorer->supply.machines);
    if (picks.count)
        return picks;
    state->source = FROM_LAST_ORDERS;
    return last_picks(explorer, arena);
}

static uint64_t recipe_of(const struct explorer *explorer, struct picks picks, const char *parameter)
{
    uint64_t hash = hash_word(label_identity(parameter ? parameter : ""), explorer->supply.revision);
    hash = hash_word(hash, explorer->criteria.aggregate);
    for (size_t i = 0; i < picks.count; i++)
        hash = hash_word(hash_word(hash, (uintptr_t)picks.items[i].order), picks.items[i].run);
    return hash;
}

static void read_matrix(struct explorer *explorer, struct picks picks, const char *parameter)
{
    struct compare_state *state = state_of(explorer);
    struct matrix *matrix = &state->matrix;
    *state->failure.text = '\0';
    if (parameter)
        matrix_read_pivot(matrix, explorer->supply.db, &explorer->criteria, *picks.items, parameter, NULL,
                          &state->failure);
    else
        matrix_read(matrix, explorer->supply.db, &explorer->criteria, picks, &state->failure);
    for (size_t i = 1; i < matrix->column_count; i++)
        if (label_identity(matrix->columns[i].label) == state->reference)
            matrix_refer_to(matrix, i);
    const bool starts_at_end = state->source == FROM_LAST_ORDERS && matrix->column_count;
    state->page =
        (struct compare_page){.matrix = matrix,
                              .shown = state->page.shown,
                              .chosen = starts_at_end ? matrix->column_count - 1 : matrix->column_count > 1};
}

void compare_columns_read(struct explorer *explorer, struct compare_state *state)
{
    struct arena arena = {0};
    const struct picks picks = wanted_picks(explorer, &arena);
    const char *parameter = state->source == FROM_PARAMETER ? state->parameter : NULL;
    const uint64_t recipe = recipe_of(explorer, picks, parameter);
    if (recipe != state->recipe)
        read_matrix(explorer, picks, parameter);
    state->recipe = recipe;
    arena_release(&arena);
}

/* What was sorted by may be gone, or be another column. */
static void use_source(struct explorer *explorer, enum column_source source)
{
    struct screen *screen = explorer->tabs[COMPARE_TAB];
    state_of(explorer)->source = source;
    if (*state_of(explorer)->failure.text)
        state_of(explorer)->recipe = 0;
    screen->list.sorting = (struct sorting){0};
    screen->is_fresh = false;
}

void compare_show(struct explorer *explorer, int32_t source)
{
    if (source == FROM_MARKS && !explorer->marks.count) {
        explorer_say(explorer,
                     "Nothing is marked yet. Space marks an order on the Runs screen, or a machine after M.");
        return;
    }
    use_source(explorer, (enum column_source)source);
    explorer_show_tab(explorer, COMPARE_TAB);
}

void compare_mark(struct explorer *explorer, struct pick pick)
{
    marks_toggle(&explorer->marks, pick);
    use_source(explorer, FROM_MARKS);
    explorer_invalidate(explorer);
    if (explorer->marks.count)
        explorer_say(explorer, "%zu marked; %d shows them side by side.", explorer->marks.count,
                     COMPARE_TAB + 1);
}

void compare_unmark_all(struct explorer *explorer, int32_t unused)
{
    (void)unused;
    marks_clear(&explorer->marks);
    use_source(explorer, FROM_LAST_ORDERS);
    explorer_invalidate(explorer);
}

static void show_last(struct explorer *explorer, size_t count)
{
    state_of(explorer)->last = LESSER(GREATER(count, FEWEST_ORDERS), MOST_MATRIX_COLUMNS);
    use_source(explorer, FROM_LAST_ORDERS);
}

static void change_count(struct explorer *explorer, int32_t step)
{
    if (explorer->report)
        show_last(explorer, LESSER(order_count(explorer), machine_stop_count(explorer->report->machine)) +
                                (size_t)step);
}

static void accept_count(struct explorer *explorer, const char *text)
{
    double count;
    if (number_parse(text, &count) && count >= FEWEST_ORDERS && count <= MOST_MATRIX_COLUMNS &&
        count == floor(count))
        show_last(explorer, (size_t)count);
    else if (*text)
        explorer_say(explorer, "Expected a number from %d to %d.", FEWEST_ORDERS, MOST_MATRIX_COLUMNS);
}

static void ask_count(struct explorer *explorer, int32_t unused)
{
    static const struct prompt_kind kind = {"how many orders: ", .accept = accept_count};
    (void)unused;
    prompt_open(explorer, &kind, "");
}

static struct facets current_facets(struct explorer *explorer, struct arena *arena)
{
    const struct report *report = explorer->report;
    struct test_parameters parameters;
    if (!db_read_all_test_parameters(explorer->supply.db, arena, pick_runs(report->picks[CURRENT]).end - 1,
                                     &parameters, &explorer->message))
        return (struct facets){0};
    const struct facets facets = facets_of(arena, &report->lineup, &parameters);
    if (!facets.count)
        explorer_say(explorer, "The tests of %s differ in no parameter.",
                     pick_label(arena, report->picks[CURRENT]));
    return facets;
}

static void offer_parameters(struct explorer *explorer, struct screen *menu)
{
    const struct facets facets = current_facets(explorer, &menu->view);
    for (size_t i = 0; i < facets.count; i++) {
        struct facet facet = facets.items[i];
        const size_t count = facet.values.count;
        facet.values.count = LESSER(count, MOST_VALUES_NAMED);
        const char *note = arena_printf(&menu->view, "%zu tests: %s%s", facet.tests,
                                        texts_join(&menu->view, &facet.values, ", "),
                                        count > MOST_VALUES_NAMED ? ", ..." : "");
        menu_add(menu,
                 (struct item){facet.key, note, text_equal(facet.key, state_of(explorer)->matrix.parameter),
                               (int64_t)i});
    }
}

static void choose_parameter(struct explorer *explorer, const struct item *item)
{
    state_of(explorer)->parameter = arena_copy(&explorer->tabs[COMPARE_TAB]->arena, item->label);
    use_source(explorer, FROM_PARAMETER);
}

static void ask_parameter(struct explorer *explorer, int32_t unused)
{
    static const struct menu menu = {"A column for each value of", offer_parameters, choose_parameter, NULL};
    (void)unused;
    struct arena arena = {0};
    if (explorer->report && current_facets(explorer, &arena).count)
        menu_open(explorer, &menu);
    arena_release(&arena);
}

static const struct binding bindings[] = {
    {"L", "last-orders", "the machine's last orders", compare_show, FROM_LAST_ORDERS, NULL},
    {"+", "more-orders", "one more of them", change_count, 1, NULL},
    {"-", "fewer-orders", "one fewer", change_count, -1, NULL},
    {"#", "order-count", "say how many", ask_count, 0, NULL},
    {"c", "marked", "what Space has marked on the Runs screen", compare_show, FROM_MARKS, NULL},
    {"p", "parameter", "the values of a parameter, within one order", ask_parameter, 0, "p parameter"},
};

const struct keymap column_keys = KEYMAP("Columns", bindings);
