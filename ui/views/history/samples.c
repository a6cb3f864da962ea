#include "ui/views/history/samples.h"

#include <math.h>

#include "ui/views/catalog/runs.h"
#include "ui/views/catalog/series.h"
#include "ui/views/rows.h"

struct sample_row {
    const struct run_entry *run; /* must be first: the cell readers of runs.h cast a row to this */
    struct result result;
    double value;
};

static const struct measurement *measurement_at(struct cell_context at)
{
    return ((const struct sample_row *)at.row)->result.measurement;
}

/* The row's measurement if that is a stated summary; else NULL. */
static const struct measurement *summary_at(struct cell_context at)
{
    const struct measurement *measurement = measurement_at(at);
    return measurement && measurement->statistic ? measurement : NULL;
}

static struct cell read_metric_attribute(struct cell_context at)
{
    const struct measurement *measurement = measurement_at(at);
    return metric_cell(measurement ? measurement->metric : NULL, (enum metric_attribute)at.variant);
}

static struct cell read_status(struct cell_context at)
{
    const struct measurement *measurement = measurement_at(at);
    return text_cell(measurement ? status_names[measurement->status] : NULL);
}

static struct cell read_value(struct cell_context at)
{
    const struct measurement *measurement = measurement_at(at);
    return value_cell(((const struct sample_row *)at.row)->value,
                      measurement ? measurement->metric->unit : "");
}

static struct cell read_statistic_name(struct cell_context at)
{
    return text_cell(summary_at(at) ? statistic_names[summary_at(at)->statistic] : NULL);
}

static struct cell read_summary_size(struct cell_context at)
{
    return measurement_sample_count(summary_at(at)) ? count_cell(measurement_sample_count(summary_at(at)))
                                                    : (struct cell){0};
}

static struct cell read_stddev(struct cell_context at)
{
    const struct measurement *summary = summary_at(at);
    return summary ? value_cell(summary->stddev, summary->metric->unit) : (struct cell){0};
}

static const struct column columns[] = {
    {"machine", "Machine", read_run_machine, .drop_order = 2, .min_width = 10},
    {"order", "Order", read_run_order, .min_width = 10},
    {"run", "Run", read_run_number, .drop_order = 3},
    {"time", .read = read_run_time},
    {"test", "Test", READ_MEMBER(sample_row, result.test), .min_width = 20},
    {"metric", "Metric", read_metric_attribute, METRIC_NAME, .min_width = 10},
    {"unit", .read = read_metric_attribute, METRIC_UNIT},
    {"better", .read = read_metric_attribute, METRIC_BETTER},
    {"exact", .read = read_metric_attribute, METRIC_EXACT},
    {"status", "Status", read_status, .drop_order = 1},
    {"hash", READ_MEMBER(sample_row, result.hash)},
    {"value", "Value", .read = read_value},
    {"statistic", "Statistic", read_statistic_name, .drop_order = 4},
    {"n", "n", read_summary_size, .drop_order = 5},
    {"stddev", "Stddev", read_stddev, .drop_order = 6},
    {"standing", .read = read_metric_attribute, .variant = METRIC_IMPORTANCE},
    {"commit_time", .read = read_commit_time}, /* so that an import sorts the orders as the cache does */
};

struct table samples_table(void)
{
    return TABLE_OF(columns);
}

void samples_add(struct arena *arena, struct table *table, const struct run_entry *run, struct result result)
{
    const size_t samples = result.measurement ? result.measurement->samples.count : 0,
                 count = MAX(samples, 1);
    struct sample_row *rows = NEW(arena, struct sample_row, count);
    for (size_t i = 0; i < count; i++) {
        rows[i] = (struct sample_row){run, result, samples ? result.measurement->samples.items[i] : NAN};
        *PUSH(arena, &table->rows) = &rows[i];
    }
}

void samples_add_history(struct arena *arena, struct table *table, const struct history *history,
                         struct run_set only)
{
    for (size_t i = 0; i < history->machine->run_count; i++) {
        const struct measurement *measurement = history->runs[i];
        const struct run_entry *run = &history->machine->runs[i];
        if (measurement && (!only.order || run_set_contains(only, run)))
            samples_add(arena, table, run, (struct result){history->test, measurement->hash, measurement});
    }
}
