/* JMH's -rf json. */
#include <math.h>

#include "src/import/harnesses/harness.h"

static const char *const machine_keys[] = {"jmhVersion", "jdkVersion", "vmName", "vmVersion", "jvm"};

static bool recognise(const struct source *source)
{
    return cJSON_IsArray(source->json) && json_member(source->json->child, "primaryMetric");
}

/* Begins the test "CLASS.METHOD/size=10/mode=avgt/threads=4", with those parameters, less "threads=1". */
static void begin_test(struct harness *harness, const cJSON *entry)
{
    struct arena *arena = harness->sink->arena;
    const cJSON *mode = json_member(entry, "mode"), *threads = json_member(entry, "threads");
    VEC(struct test_parameter) axes = {0};
    for (const cJSON *item = first_child(json_member(entry, "params")); item && item->string;
         item = item->next)
        *PUSH(arena, &axes) = (struct test_parameter){.key = item->string, .value = json_text(arena, item)};
    *PUSH(arena, &axes) = (struct test_parameter){.key = "mode", .value = json_text(arena, mode)};
    if (!text_equal(json_text(arena, threads), "1"))
        *PUSH(arena, &axes) = (struct test_parameter){.key = "threads", .value = json_text(arena, threads)};

    struct texts parts = {0};
    *PUSH(arena, &parts) = json_string(entry, "benchmark");
    for (size_t i = 0; i < axes.count; i++)
        if (axes.items[i].value)
            *PUSH(arena, &parts) = arena_printf(arena, "%s=%s", axes.items[i].key, axes.items[i].value);
    harness_begin_test(harness, texts_join(arena, &parts, "/"));
    for (size_t i = 0; i < axes.count; i++)
        harness_add_test_parameter(harness, axes.items[i].key, axes.items[i].value);
}

/* Adds the mean of one iteration's histogram as one sample: mode "sample" may time millions of calls. */
static bool read_histogram(struct harness *harness, const struct metric_spec *metric, const cJSON *histogram)
{
    double sum = 0, calls = 0;
    for (const cJSON *bin = histogram->child; bin; bin = bin->next) {
        double value, count;
        if (!bin->child || !json_number(bin->child, &value) || !json_number(bin->child->next, &count))
            return harness_fail_expected(harness, bin, "[value, count]");
        sum += value * count;
        calls += count;
    }
    return harness_add_sample(harness, metric, calls > 0 ? sum / calls : NAN);
}

/* Adds a sample for each iteration of each fork (a JVM process), or failing that the score as a summary. */
static bool read_metric(struct harness *harness, struct metric_spec metric, const cJSON *result)
{
    const cJSON *raw = first_child(json_member(result, "rawData"));
    const cJSON *histograms = raw ? NULL : first_child(json_member(result, "rawDataHistogram"));
    double score;
    harness->node = result;
    metric.unit = json_string(result, "scoreUnit");
    /* The GC profiler divides by 1024 twice for what it calls MB. */
    if (metric.name && starts_with(metric.name, "gc_") && text_equal(metric.unit, "MB/sec"))
        metric.unit = "MiB/s";
    if (!metric.unit || !json_number(json_member(result, "score"), &score))
        return harness_fail_expected(harness, result, "a metric with a \"score\" and a \"scoreUnit\"");
    for (const cJSON *fork = raw; fork; fork = fork->next)
        if (!harness_add_samples(harness, &metric, fork))
            return false;
    for (const cJSON *fork = histograms; fork; fork = fork->next)
        for (const cJSON *iteration = fork->child; iteration; iteration = iteration->next)
            if (!read_histogram(harness, &metric, iteration))
                return false;
    return raw || histograms || harness_add_summary(harness, &metric, STATISTIC_MEAN, score, 0, NAN);
}

/* The metric for a profiler's figure. All are minor except the bytes allocated by one operation, the only
 * figure that does not follow from the speed. */
static struct metric_spec secondary_metric(struct arena *arena, const char *label)
{
    const char *name = metric_name_from_label(arena, label, SPELL_UNIT_SYMBOLS);
    if (is_one_of(name, "time|throughput|")) /* a group's method must not join the primary metric */
        name = arena_printf(arena, "secondary_%s", name);
    return (struct metric_spec){
        .name = name,
        .better = starts_with(name, "gc_") ? BETTER_LOWER : BETTER_UNKNOWN,
        .exactness = MEASURED,
        .importance = text_equal(name, "gc_alloc_rate_norm") ? IMPORTANCE_NORMAL : IMPORTANCE_MINOR,
    };
}

static bool read_entry(struct harness *harness, const cJSON *entry)
{
    const cJSON *primary = json_member(entry, "primaryMetric"),
                *others = json_member(entry, "secondaryMetrics");
    if (!json_string(entry, "benchmark") || !primary)
        return harness_fail_expected(harness, entry, "a \"benchmark\" with a \"primaryMetric\"");
    harness->node = entry;
    begin_test(harness, entry);
    if (!read_metric(harness, (struct metric_spec){.exactness = MEASURED, .importance = IMPORTANCE_HEADLINE},
                     primary))
        return false;
    for (const cJSON *item = first_child(others); item && item->string; item = item->next) {
        const char *label = item->string; /* may be a percentile of mode "sample", as in "METHOD:p0.99" */
        const bool is_min_or_max = ends_with(label, "p0.00") || ends_with(label, "p1.00");
        if (!is_min_or_max && !read_metric(harness, secondary_metric(harness->sink->arena, label), item))
            return false;
    }
    return true;
}

static bool read_json(const struct source *source, struct sink *sink, struct diag *diag)
{
    if (!cJSON_IsArray(source->json))
        return json_fail_expected(source, source->json, "a list of benchmarks", diag);
    struct harness harness = {source, sink, diag, .run = sink_add_run(sink, NULL, NULL)};
    const cJSON *first = source->json->child;
    for (size_t i = 0; i < COUNT_OF(machine_keys); i++)
        sink_add_parameter(sink, harness.run, SCOPE_MACHINE, machine_keys[i],
                           json_string(first, machine_keys[i]));
    sink_add_parameter(sink, harness.run, SCOPE_RUN, "jvmArgs",
                       json_text(sink->arena, json_member(first, "jvmArgs")));
    for (const cJSON *entry = first; entry; entry = entry->next)
        if (!read_entry(&harness, entry))
            return false;
    return true;
}

const struct format jmh_format = {
    .name = "jmh",
    .summary = "JMH's -rf json",
    .kind = FORMAT_JSON,
    .recognise = recognise,
    .read = read_json,
};
