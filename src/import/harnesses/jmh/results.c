#include "src/import/harnesses/jmh/results.h"

#include <math.h>

#include "src/stats/significance.h"

/* The benchmark with its mode and threads among its parameters. */
static struct jmh_benchmark with_all_parameters(struct arena *arena, const struct jmh_benchmark *benchmark)
{
    struct jmh_benchmark all = {.name = benchmark->name};
    for (size_t i = 0; i < benchmark->parameters.count; i++)
        *PUSH(arena, &all.parameters) = benchmark->parameters.items[i];
    *PUSH(arena, &all.parameters) = (struct test_parameter){.key = "mode", .value = benchmark->mode};
    if (!text_equal(benchmark->threads, "1"))
        *PUSH(arena, &all.parameters) =
            (struct test_parameter){.key = "threads", .value = benchmark->threads};
    return all;
}

const char *jmh_test_name(struct arena *arena, const struct jmh_benchmark *benchmark)
{
    const struct jmh_benchmark all = with_all_parameters(arena, benchmark);
    struct texts parts = {0};
    *PUSH(arena, &parts) = all.name;
    for (size_t i = 0; i < all.parameters.count; i++) {
        const struct test_parameter *parameter = &all.parameters.items[i];
        if (parameter->value)
            *PUSH(arena, &parts) = arena_printf(arena, "%s=%s", parameter->key, parameter->value);
    }
    return texts_join(arena, &parts, "/");
}

void jmh_begin_test(struct harness *harness, const struct jmh_benchmark *benchmark)
{
    const struct jmh_benchmark all = with_all_parameters(harness->sink->arena, benchmark);
    harness_begin_test(harness, jmh_test_name(harness->sink->arena, benchmark));
    for (size_t i = 0; i < all.parameters.count; i++)
        harness_add_test_parameter(harness, all.parameters.items[i].key, all.parameters.items[i].value);
}

/* Secondary metrics are minor except the bytes allocated by one operation, the only figure that does not
 * follow from the speed. */
struct metric_spec jmh_metric(struct arena *arena, const char *label, const char *unit)
{
    if (!label)
        return (struct metric_spec){.unit = unit, .exactness = MEASURED, .importance = IMPORTANCE_HEADLINE};
    const char *name = metric_name_from_label(arena, label, SPELL_UNIT_SYMBOLS);
    if (is_one_of(name, "time|throughput|")) /* a group's method must not join the primary metric */
        name = arena_printf(arena, "secondary_%s", name);
    const bool is_gc = starts_with(name, "gc_");
    return (struct metric_spec){
        .name = name,
        .unit = is_gc && text_equal(unit, "MB/sec") ? "MiB/s" : unit, /* the profiler divides by 1024 twice */
        .better = is_gc ? BETTER_LOWER : BETTER_UNKNOWN,
        .exactness = MEASURED,
        .importance = text_equal(name, "gc_alloc_rate_norm") ? IMPORTANCE_NORMAL : IMPORTANCE_MINOR,
    };
}

bool jmh_is_extreme(const char *label)
{
    return label && (ends_with(label, "p0.00") || ends_with(label, "p1.00"));
}

bool jmh_is_mode(const char *text)
{
    return is_one_of(text, "thrpt|avgt|sample|ss");
}

bool jmh_is_primary_unit(struct arena *arena, const char *unit)
{
    return is_one_of(unit_parse(arena, unit).base, "s|ops/s");
}

/* Whether to store the score. A time or rate of operations that was rounded to nothing gets a notice instead.
 */
static bool is_usable(struct harness *harness, const char *label, struct jmh_score score)
{
    const bool can_be_zero =
        label && !(strchr(score.unit, '/') && jmh_is_primary_unit(harness->sink->arena, score.unit));
    if (score.value != 0 || can_be_zero)
        return !jmh_is_extreme(label);
    SINK_NOTICE(harness->sink, harness_locate(harness),
                "left out a score that is too small to have digits in %.20s; use JMH's -tu or -rf json",
                score.unit);
    return false;
}

bool jmh_add_iteration(struct harness *harness, const char *label, struct jmh_score score)
{
    const struct metric_spec metric = jmh_metric(harness->sink->arena, label, score.unit);
    return !is_usable(harness, label, score) || harness_add_sample(harness, &metric, score.value);
}

/* The iterations' standard deviation. JMH's error is that times Student's t, over the root of their count. */
static double stddev_from_error(struct jmh_score score)
{
    if (!(score.count > 2 && score.count <= UINT32_MAX && score.error > 0))
        return NAN;
    return score.error * sqrt(score.count) / student_critical_value(0.001, (size_t)score.count - 1);
}

bool jmh_add_summary(struct harness *harness, const char *mode, const char *label, struct jmh_score score)
{
    const struct metric_spec metric = jmh_metric(harness->sink->arena, label, score.unit);
    const bool is_total =
        label && (is_one_of(metric.name, "gc_count|gc_time") || text_equal(score.unit, "#"));
    if (is_total && score.count > 1)
        score.value /= score.count;
    if (text_equal(mode, "sample") && (!label || ends_with(score.unit, "s/op")))
        score.count = 0; /* the count and error are those of single calls, and a sample is an iteration */
    return !is_usable(harness, label, score) ||
           harness_add_summary(harness, &metric, STATISTIC_MEAN, score.value, score.count,
                               stddev_from_error(score));
}
