#include "ui/views/catalog/series.h"

#include "src/base/intern.h"
#include "ui/views/catalog/runs.h"

enum { FIRST, LAST };

struct metric_row {
    struct series_entry example; /* first, for the columns that both tables have */
    size_t tests;
};

struct cell trait_cell(const struct metric *metric, enum trait trait)
{
    if (!metric)
        return (struct cell){0};
    if (trait == TRAIT_EXACT)
        return flag_cell(metric->exactness == EXACT);
    const char *const texts[] = {
        [TRAIT_METRIC] = metric->name,
        [TRAIT_TITLE] = metric->title,
        [TRAIT_UNIT] = *metric->unit ? metric->unit : NULL,
        [TRAIT_BETTER] = direction_names[metric->better],
        [TRAIT_IMPORTANCE] = importance_names[metric->importance],
    };
    return text_cell(texts[trait]);
}

static const struct series_entry *entry_at(struct cell_context at)
{
    return at.row;
}

static struct cell read_machine(struct cell_context at)
{
    return text_cell(entry_at(at)->first->order->machine->name);
}

static struct cell read_test(struct cell_context at)
{
    return text_cell(entry_at(at)->series.test);
}

static struct cell read_trait(struct cell_context at)
{
    return trait_cell(entry_at(at)->series.metric, (enum trait)at.variant);
}

static struct cell read_runs(struct cell_context at)
{
    return count_cell(entry_at(at)->run_count);
}

static struct cell read_end(struct cell_context at)
{
    return order_cell((at.variant == FIRST ? entry_at(at)->first : entry_at(at)->last)->order);
}

static struct cell read_tests(struct cell_context at)
{
    return count_cell(((const struct metric_row *)at.row)->tests);
}

static const struct column test_columns[] = {
    {"machine", "Machine", read_machine, .drop_order = 2, .min_width = 12},
    {"test", "Test", read_test, .min_width = 24},
    {"metric", "Metric", read_trait, TRAIT_METRIC, .min_width = 14},
    {"unit", "Unit", read_trait, TRAIT_UNIT, .drop_order = 3},
    {"runs", "Runs", read_runs, .drop_order = 1},
    {"first_order", "First", read_end, FIRST, .drop_order = 5, .min_width = 8},
    {"last_order", "Last", read_end, LAST, .drop_order = 4, .min_width = 8},
};

static const struct column metric_columns[] = {
    {"machine", "Machine", read_machine, .drop_order = 1, .min_width = 12},
    {"metric", "Metric", read_trait, TRAIT_METRIC, .min_width = 20},
    {"title", "Shown as", read_trait, TRAIT_TITLE, .drop_order = 4, .min_width = 12},
    {"unit", "Unit", .read = read_trait, .variant = TRAIT_UNIT},
    {"better", "Better", .read = read_trait, .variant = TRAIT_BETTER},
    {"exact", "Exact", read_trait, TRAIT_EXACT, .drop_order = 3},
    {"tests", "Tests", read_tests, .drop_order = 2},
    {"standing", "Standing", read_trait, TRAIT_IMPORTANCE, .drop_order = 5},
};

struct table tests_table(void)
{
    return TABLE_OF(test_columns);
}

struct table metrics_table(void)
{
    return TABLE_OF(metric_columns);
}

void metrics_add(struct arena *arena, struct table *table, const struct table *tests)
{
    struct interner keys = {0};
    VEC(struct metric_row) rows = {0};
    for (size_t i = 0; i < tests->rows.count; i++) {
        const struct series_entry *entry = tests->rows.items[i];
        const struct metric *metric = entry->series.metric;
        const uint32_t number =
            intern(arena, &keys, arena_printf(arena, "%s\n%s", metric->name, metric->unit));
        if (number >= rows.count)
            PUSH(arena, &rows)->example = *entry;
        rows.items[number].tests++;
    }
    for (size_t i = 0; i < rows.count; i++)
        *PUSH(arena, &table->rows) = &rows.items[i];
}
