#include "src/measure/program/observations.h"

struct pooled_series {
    const char *test;
    uint32_t metric; /* an index into the pool's metrics */
    struct measurement *measurement;
};

struct pool {
    struct arena *arena;
    struct interner metric_keys, series_keys;
    VEC(struct metric) metrics;
    VEC(struct pooled_series) series;
};

static void pool_measurement(struct pool *pool, const char *test, struct measurement *measurement)
{
    struct arena *arena = pool->arena;
    const struct metric *metric = measurement->metric;
    const uint32_t index =
        intern(arena, &pool->metric_keys,
               arena_printf(arena, "%s\n%s\n%d", metric->name, metric->unit, (int)metric->better));
    if (index == pool->metrics.count)
        *PUSH(arena, &pool->metrics) = *metric;
    const uint32_t number =
        intern(arena, &pool->series_keys, arena_printf(arena, "%s\n%s", metric->name, test));
    if (number == pool->series.count)
        PUSH(arena, &pool->series)->test = test;
    struct pooled_series *series = &pool->series.items[number];
    series->measurement = measurement_pool(arena, series->measurement, measurement);
    series->metric = index;
}

static bool has_several_machines(const struct batch *batch)
{
    for (size_t i = 1; i < batch->runs.count; i++)
        if (!text_equal(batch->runs.items[i]->machine, batch->runs.items[0]->machine))
            return true;
    return false;
}

static bool pool_runs(struct pool *pool, const struct batch *batch, struct diag *diag)
{
    const bool names_machine = has_several_machines(batch);
    for (size_t i = 0; i < batch->runs.count; i++) {
        const struct run *run = batch->runs.items[i];
        if (!text_equal(run->order, batch->runs.items[0]->order))
            return FAIL(diag, WHOLE_FILE(batch->source),
                        "has the results of several orders, such as %s and %s", batch->runs.items[0]->order,
                        run->order);
        for (size_t j = 0; j < run->results.measurements.count; j++) {
            struct measurement *measurement = run->results.measurements.items[j];
            const char *test = batch->tests.keys.items[measurement->test].text;
            if (measurement->status == STATUS_FAIL ||
                (measurement->status != STATUS_SKIP && measurement->samples.count))
                pool_measurement(
                    pool,
                    names_machine ? arena_printf(pool->arena, "%s machine=%s", test, run->machine) : test,
                    measurement);
        }
    }
    return true;
}

bool observations_of_batch(struct arena *arena, const struct batch *batch, struct observations *observations,
                           struct diag *diag)
{
    struct pool pool = {.arena = arena};
    if (!pool_runs(&pool, batch, diag))
        return false;
    schemas_complete_metrics(&batch->schemas, arena, pool.metrics.items, pool.metrics.count);
    for (size_t i = 0; i < pool.series.count; i++) {
        const struct pooled_series *series = &pool.series.items[i];
        struct metric *metric = &pool.metrics.items[series->metric];
        if (!metric->is_label)
            *PUSH(arena, observations) = (struct observation){
                series->test, metric, scaled(measurement_centre(series->measurement), metric->scale)};
    }
    for (size_t i = 0; i < pool.metrics.count; i++)
        pool.metrics.items[i].scale = UNSCALED;
    return observations->count || FAIL(diag, WHOLE_FILE(batch->source), "no test has a result");
}

#define TIMING_METRIC(metric_name, base_unit, standing)                                            \
    {                                                                                              \
        .name = (metric_name), .title = (metric_name), .unit = (base_unit), .scale = {1, 1},       \
        .better = BETTER_LOWER, .is_direction_stated = true, .exactness = MEASURED,                \
        .exactness_source = FROM_IMPORT, .importance = (standing), .stated_importance = (standing) \
    }

void observations_add_timing(struct arena *arena, struct observations *observations, const char *test,
                             const struct launch_report *report)
{
    static const struct metric metrics[] = {
        TIMING_METRIC("time", "s", IMPORTANCE_HEADLINE),
        TIMING_METRIC("cpu_time", "s", IMPORTANCE_NORMAL),
        TIMING_METRIC("max_rss", "B", IMPORTANCE_NORMAL),
    };
    const double values[COUNT_OF(metrics)] = {report->seconds, report->cpu_seconds, report->max_rss_bytes};
    for (size_t i = 0; i < COUNT_OF(metrics); i++)
        *PUSH(arena, observations) = (struct observation){test, &metrics[i], values[i]};
}
