#include "src/model/series.h"

#include <math.h>
#include <string.h>

#include "src/base/intern.h"
#include "src/base/text.h"
#include "src/stats/robust.h"

/* Finds a recent run by its address, since a table of shards can have thousands of runs. NULL if absent. */
static const struct table_run *find_run(const struct series_table *table, const struct run_entry *run)
{
    const size_t recent_count = (size_t)(table->recent.end - table->recent.first);
    const size_t offset = ((uintptr_t)run - (uintptr_t)table->recent.first) / sizeof *run;
    if (offset < recent_count && table->runs.items[offset].index != SIZE_MAX)
        return &table->runs.items[offset];
    for (size_t i = recent_count; i < table->runs.count; i++)
        if (table->runs.items[i].run == run)
            return &table->runs.items[i];
    return NULL;
}

size_t series_table_run_index(const struct series_table *table, const struct run_entry *run)
{
    const struct table_run *found = find_run(table, run);
    return found ? found->index : SIZE_MAX;
}

size_t series_table_centres_before(const struct series_table *table, struct run_set run_set)
{
    const struct run_entry *first = run_set_runs(run_set).first;
    return first > table->recent.first ? series_table_run_index(table, first) : 0;
}

bool series_table_uses_run(const struct series_table *table, const struct run_entry *run)
{
    bool is_used = !run->is_excluded;
    for (size_t column = 0; column < table->run_set_count; column++)
        is_used = is_used || run_set_uses(table->run_sets[column], run);
    return is_used;
}

bool series_is_in_run(const struct series_table *table, const struct series *series,
                      const struct run_entry *run)
{
    const struct table_run *found = find_run(table, run);
    if (!found)
        return false;
    return found->has_series ? found->has_series[series - table->series.items]
                             : !isnan(series->centres[found->index]);
}

struct metric_groups series_table_metric_groups(struct arena *arena, const struct series_table *table)
{
    struct metric_groups groups = {0};
    struct interner metrics = {0};
    for (size_t i = 0; i < table->series.count; i++) {
        const struct metric *metric = table->series.items[i].metric;
        if (metric->exactness == EXACT)
            continue;
        const uint32_t number = intern(arena, &metrics, metric->name);
        struct metric_group *group = number < groups.count ? &groups.items[number] : PUSH(arena, &groups);
        *PUSH(arena, group) = i;
    }
    return groups;
}

const double *series_trend(struct arena *arena, const struct series_table *table, const struct series *series,
                           size_t *count)
{
    const struct run_entry *runs = table->recent.first;
    const size_t run_count = (size_t)(table->recent.end - runs);
    const size_t order_count = (size_t)(runs[run_count - 1].order - runs->order) + 1;
    const bool points_are_runs = order_count == run_count || runs->order->machine->order_count == 1;
    *count = points_are_runs ? run_count : order_count;
    if (points_are_runs)
        return series->centres;

    /* Each order's centres are gathered from the order's own index on, and then replaced by their median. */
    double *trend = NEW(arena, double, table->recent_centre_count);
    for (size_t index = 0, order = 0; order < order_count; order++) {
        const size_t end =
            order + 1 < order_count
                ? series_table_centres_before(table, (struct run_set){runs->order + order + 1, 0})
                : table->recent_centre_count;
        size_t present = 0;
        for (; index < end; index++)
            if (!isnan(series->centres[index]))
                trend[order + present++] = series->centres[index];
        trend[order] = median_of(trend + order, present);
    }
    return trend;
}

const struct measurement *history_measurement(struct arena *arena, const struct history *history,
                                              struct run_set run_set)
{
    struct measurement *pooled = NULL;
    const struct run_range range = run_set_runs(run_set);
    for (const struct run_entry *run = range.first; run != range.end; run++) {
        struct measurement *measurement = history->runs[run - history->machine->runs];
        if (measurement && text_equal(measurement->metric->unit, history->metric->unit))
            pooled = measurement_pool(arena, pooled, measurement);
    }
    return pooled;
}

static bool ends_name_part(char c)
{
    return strchr(" /:(<[", c) != NULL; /* the final NUL too */
}

size_t name_similarity(const char *a, const char *b)
{
    size_t shared = 0, score = 0;
    for (;; shared++) {
        if (ends_name_part(a[shared]) && ends_name_part(b[shared]))
            score = 2 * shared;
        if (!a[shared] || a[shared] != b[shared])
            break;
    }
    /* A name that the other only extends is closer than a sibling, whatever joins the extension. */
    const char *longer = a[shared] ? a : b;
    if ((!a[shared] || !b[shared]) && !is_letter(longer[shared]) && !is_digit(longer[shared]))
        return 2 * shared + (longer[shared] ? 1 : 2);
    return score;
}

int compare_series_names(const struct series *left, const struct series *right)
{
    if (left == right)
        return 0;
    int sign = compare_naturally(left->test, right->test);
    sign = sign ? sign : strcmp(left->test, right->test);
    sign = sign ? sign : compare_naturally(left->metric->name, right->metric->name);
    sign = sign ? sign : strcmp(left->metric->name, right->metric->name);
    return sign ? sign : strcmp(left->metric->unit, right->metric->unit);
}

const struct series *series_copy_names(struct arena *arena, const struct series *series)
{
    struct series *copy = NEW(arena, struct series, 1);
    struct metric *metric = NEW(arena, struct metric, 1);
    *metric = *series->metric;
    *copy = (struct series){series->test, series->test_id, .metric = metric};
    return copy;
}
