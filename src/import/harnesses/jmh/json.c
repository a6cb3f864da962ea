/* JMH's -rf json. */
#include <math.h>

#include "src/import/harnesses/jmh/results.h"

static const char *const machine_keys[] = {"jmhVersion", "jdkVersion", "vmName", "vmVersion", "jvm"};

static bool recognise(const struct source *source)
{
    return cJSON_IsArray(source->json) && json_member(source->json->child, "primaryMetric");
}

static void begin_test(struct harness *harness, const cJSON *entry)
{
    struct arena *arena = harness->sink->arena;
    struct jmh_benchmark benchmark = {.name = json_string(entry, "benchmark"),
                                      .mode = json_text(arena, json_member(entry, "mode")),
                                      .threads = json_text(arena, json_member(entry, "threads"))};
    for (const cJSON *item = first_child(json_member(entry, "params")); item && item->string;
         item = item->next)
        *PUSH(arena, &benchmark.parameters) =
            (struct test_parameter){.key = item->string, .value = json_text(arena, item)};
    jmh_begin_test(harness, &benchmark);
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
static bool read_metric(struct harness *harness, const char *label, const cJSON *result)
{
    const cJSON *raw = first_child(json_member(result, "rawData"));
    const cJSON *histograms = raw ? NULL : first_child(json_member(result, "rawDataHistogram"));
    double score;
    harness->node = result;
    const struct metric_spec metric =
        jmh_metric(harness->sink->arena, label, json_string(result, "scoreUnit"));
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

static bool read_entry(struct harness *harness, const cJSON *entry)
{
    const cJSON *primary = json_member(entry, "primaryMetric"),
                *others = json_member(entry, "secondaryMetrics");
    if (!json_string(entry, "benchmark") || !primary)
        return harness_fail_expected(harness, entry, "a \"benchmark\" with a \"primaryMetric\"");
    harness->node = entry;
    begin_test(harness, entry);
    if (!read_metric(harness, NULL, primary))
        return false;
    for (const cJSON *item = first_child(others); item && item->string; item = item->next)
        if (!jmh_is_extreme(item->string) && !read_metric(harness, item->string, item))
            return false;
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
