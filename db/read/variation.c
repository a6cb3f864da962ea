#include "db/read/variation.h"

#include <math.h>

#include "src/base/text.h"

/* Whether a file or a setting calls the current vector's metric exact. Only CSV and Go's Unit lines can; in
 * other formats, benchtop has assumed exactness. It does so for two of Go's metrics too, and records a file's
 * statement about those two as the parameter METRIC.assume. */
static bool is_stated_exact(const struct centre_scan *scan)
{
    const struct metric *metric = scan->metric;
    if (metric->exactness != EXACT || metric->exactness_source == FROM_GUESS)
        return false;
    if (metric->exactness_source == FROM_SETTING)
        return true;
    if (!text_equal(scan->run->format, "go"))
        return text_equal(scan->run->format, "csv");
    return !is_one_of(metric->name, "allocated_bytes|allocations") ||
           QUERY_INT(scan->db, "SELECT 1 FROM parameter WHERE run_id = ? AND key = ? || '.assume'",
                     sql_integer(scan->run->id), sql_text(metric->name));
}

/* Whether any of the machine's metrics of this name is exact, though the current vector's may be measured. */
static bool is_exact_anywhere(struct variation *variation, const struct machine *machine, const char *metric)
{
    if (machine != variation->machine) {
        variation->machine = machine;
        variation->exact_metrics = (struct interner){0};
        for (size_t i = 0; i < machine->metric_count; i++)
            if (machine->metrics[i].exactness == EXACT)
                intern(variation->index.arena, &variation->exact_metrics, machine->metrics[i].name);
    }
    return intern_find(&variation->exact_metrics, metric) >= 0;
}

static struct observation *find_or_add_observation(struct variation *variation, uint32_t *entry)
{
    if (!*entry) {
        PUSH(variation->index.arena, &variation->observations);
        *entry = (uint32_t)variation->observations.count;
    }
    return &variation->observations.items[*entry - 1];
}

static bool varies_without_failing(const struct measurement *measurement)
{
    if (measurement->status == STATUS_FAIL)
        return false;
    for (size_t i = 1; i < measurement->samples.count; i++)
        if (measurement->samples.items[i] != measurement->samples.items[0])
            return true;
    return measurement->statistic && measurement->stddev > 0;
}

/* Marks the series whose samples vary within the current vector. */
static void observe_samples(struct variation *variation, const struct centre_scan *scan)
{
    struct arena scratch = {0};
    struct results results = {0};
    scan_repeated_samples(scan, &scratch, &results);
    for (size_t i = 0; i < results.measurements.count; i++) {
        const struct measurement *measurement = results.measurements.items[i];
        if (varies_without_failing(measurement))
            find_or_add_observation(variation,
                                    series_index_entry(&variation->index, scan->metric, measurement->test))
                ->varies = true;
    }
    arena_release(&scratch);
}

/* Whether the order has runs that repeat each other. The runs of a machine's only order are its history
 * instead, as are those of `earlier`, the runs before the first column. */
static bool has_repeats(const struct order *order)
{
    return order->run_count > 1 && order->machine->order_count > 1 && order != &order->machine->earlier;
}

/* Marks the series whose centre differs from its centre in the previous run of the same order. */
static void observe_repeats(struct variation *variation, struct centre_scan scan)
{
    scan.index = &variation->index;
    scan.entries = series_index_block(scan.index, scan.metric, scan.first_test);
    for (struct centre centre; scan_next_centre(&scan, &centre);) {
        if (isnan(centre.value))
            continue;
        struct observation *seen = find_or_add_observation(variation, centre.entry);
        const bool differs = seen->order == scan.run->order && seen->centre != centre.value;
        *seen = (struct observation){scan.run->order, centre.value, seen->varies || differs};
    }
}

void variation_add_vector(struct variation *variation, const struct centre_scan *scan)
{
    if (!is_exact_anywhere(variation, scan->machine, scan->metric->name) || is_stated_exact(scan))
        return;
    observe_samples(variation, scan);
    if (has_repeats(scan->run->order))
        observe_repeats(variation, *scan);
}

const struct metric *metric_as_measured(struct arena *arena, const struct metric *metric)
{
    if (metric->exactness != EXACT)
        return metric;
    struct metric *measured = NEW(arena, struct metric, 1);
    *measured = *metric;
    measured->exactness = MEASURED;
    return measured;
}

const struct metric *variation_correct_metric(struct variation *variation, struct arena *arena, uint32_t test,
                                              const struct metric *metric)
{
    if (!variation->observations.count || metric->exactness != EXACT ||
        metric->exactness_source == FROM_SETTING)
        return metric;
    const uint32_t entry = *series_index_entry(&variation->index, metric, test);
    return entry && variation->observations.items[entry - 1].varies ? metric_as_measured(arena, metric)
                                                                    : metric;
}

void variation_apply(struct variation *variation, struct arena *arena, struct series_table *table)
{
    for (size_t i = 0; variation->observations.count && i < table->series.count; i++) {
        struct series *series = &table->series.items[i];
        const struct metric *presumed = series->metric;
        series->metric = variation_correct_metric(variation, arena, series->test_id, series->metric);
        if (series->paired_test_id)
            series->metric =
                variation_correct_metric(variation, arena, series->paired_test_id, series->metric);
        for (size_t column = 0; series->metric != presumed && column < table->run_set_count; column++)
            if (series->sides[column])
                series->sides[column]->metric = metric_as_measured(arena, series->sides[column]->metric);
    }
}
