#include "ui/views/catalog/series.h"

#include "src/base/intern.h"
#include "ui/views/catalog/runs.h"
#include "ui/views/rows.h"

enum { FIRST, LAST };

struct metric_row {
    struct series_entry first_entry; /* must be first: the cell readers cast a row to this */
    size_t tests;
};

struct cell metric_cell(const struct metric *metric, enum metric_attribute attribute)
{
    if (!metric)
        return (struct cell){0};
    if (attribute == METRIC_EXACT)
        return flag_cell(metric->exactness == EXACT);
    const char *const texts[] = {
        [METRIC_NAME] = metric->name,
        [METRIC_TITLE] = metric->title,
        [METRIC_UNIT] = *metric->unit ? metric->unit : NULL,
        [METRIC_BETTER] = direction_names[metric->better],
        [METRIC_IMPORTANCE] = importance_names[metric->importance],
    };
    return text_cell(texts[attribute]);
}

static struct cell read_machine(struct cell_context at)
{
    return text_cell(((const struct series_entry *)at.row)->first->order->machine->name);
}

static struct cell read_metric_attribute(struct cell_context at)
{
    const struct series_entry *entry = at.row;
    return metric_cell(entry->series.metric, (enum metric_attribute)at.variant);
}

static struct cell read_first_or_last_order(struct cell_context at)
{
    const struct series_entry *entry = at.row;
    return order_cell((at.variant == FIRST ? entry->first : entry->last)->order);
}

static const struct column test_columns[] = {
    {"machine", "Machine", read_machine, .drop_order = 2, .min_width = 12},
    {"test", "Test", READ_MEMBER(series_entry, series.test), .min_width = 24},
    {"metric", "Metric", read_metric_attribute, METRIC_NAME, .min_width = 14},
    {"unit", "Unit", read_metric_attribute, METRIC_UNIT, .drop_order = 3},
    {"runs", "Runs", READ_MEMBER(series_entry, run_count), .drop_order = 1},
    {"first_order", "First", read_first_or_last_order, FIRST, .drop_order = 5, .min_width = 8},
    {"last_order", "Last", read_first_or_last_order, LAST, .drop_order = 4, .min_width = 8},
};

static const struct column metric_columns[] = {
    {"machine", "Machine", read_machine, .drop_order = 1, .min_width = 12},
    {"metric", "Metric", read_metric_attribute, METRIC_NAME, .min_width = 20},
    {"title", "Shown as", read_metric_attribute, METRIC_TITLE, .drop_order = 4, .min_width = 12},
    {"unit", "Unit", .read = read_metric_attribute, .variant = METRIC_UNIT},
    {"better", "Better", .read = read_metric_attribute, .variant = METRIC_BETTER},
    {"exact", "Exact", read_metric_attribute, METRIC_EXACT, .drop_order = 3},
    {"tests", "Tests", READ_MEMBER(metric_row, tests), .drop_order = 2},
    {"standing", "Standing", read_metric_attribute, METRIC_IMPORTANCE, .drop_order = 5},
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
            PUSH(arena, &rows)->first_entry = *entry;
        rows.items[number].tests++;
    }
    for (size_t i = 0; i < rows.count; i++)
        *PUSH(arena, &table->rows) = &rows.items[i];
}
