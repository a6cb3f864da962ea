/* pytest-benchmark's --benchmark-json and --benchmark-save. */
#include "src/import/harnesses/harness.h"
#include "src/model/host.h"

static const struct metric_spec call_time = {"time", "s", BETTER_LOWER, MEASURED, IMPORTANCE_HEADLINE};
static const struct metric_spec mean_time = {"mean_time", "s", BETTER_LOWER, MEASURED, IMPORTANCE_MINOR};

static bool recognise(const struct source *source)
{
    return json_member(source->json, "machine_info") &&
           cJSON_IsArray(json_member(source->json, "benchmarks"));
}

/* The commit's id; NULL if it is unknown or the tree had changes, so that the file names the order. */
static const char *clean_revision(const cJSON *commit)
{
    const char *id = json_string(commit, "id");
    const bool is_dirty = cJSON_IsTrue(json_member(commit, "dirty"));
    return id && !is_one_of(id, "unversioned|unknown") && !is_dirty ? id : NULL;
}

static bool begin_run(struct harness *harness, const cJSON *root)
{
    struct sink *sink = harness->sink;
    const cJSON *machine = json_member(root, "machine_info"), *commit = json_member(root, "commit_info");
    const cJSON *cpu = json_member(machine, "cpu"), *date = json_member(root, "datetime");
    const char *brand = json_string(cpu, "brand_raw");
    struct run *run = harness->run = sink_add_run(sink, json_string(machine, "node"), clean_revision(commit));
    harness_add_run_parameters(harness, SCOPE_MACHINE, machine, "node|cpu");
    sink_add_parameter(sink, run, SCOPE_MACHINE, "cpu", brand ? brand : json_string(cpu, "brand"));
    sink_add_parameter(sink, run, SCOPE_MACHINE, LOGICAL_CPUS_PARAMETER,
                       json_text(sink->arena, json_member(cpu, "count")));
    sink_add_parameter(sink, run, SCOPE_RUN, "commit", json_string(commit, "id"));
    harness_add_run_parameters(harness, SCOPE_RUN, commit, "id|time|author_time");
    if (clean_revision(commit)) {
        harness_state_commit(harness, COMMIT_HASH, json_member(commit, "id"));
        harness_state_commit(harness, COMMIT_DATE, json_member(commit, "time"));
    }
    return !date || json_date(harness->source, date, &run->time, harness->diag);
}

/* Stores the samples; or without any, two summaries: the median as "time", and the mean as "mean_time". */
static bool read_stats(struct harness *harness, const cJSON *stats)
{
    const cJSON *data = json_member(stats, "data");
    double median, mean, rounds, stddev;
    if (cJSON_GetArraySize(data))
        return harness_add_samples(harness, &call_time, data);
    json_number(json_member(stats, "rounds"), &rounds);
    json_number(json_member(stats, "stddev"), &stddev);
    if (!json_number(json_member(stats, "median"), &median) ||
        !json_number(json_member(stats, "mean"), &mean))
        return harness_fail_expected(harness, stats ? stats : harness->node,
                                     "\"stats\" with numbers for \"median\" and \"mean\"");
    return harness_add_summary(harness, &call_time, STATISTIC_MEDIAN, median, rounds, stddev) &&
           harness_add_summary(harness, &mean_time, STATISTIC_MEAN, mean, rounds, stddev);
}

static bool read_benchmark(struct harness *harness, const cJSON *benchmark)
{
    const char *name = json_string(benchmark, "fullname");
    const cJSON *params = json_member(benchmark, "params");
    if (!name || !*name)
        return harness_fail_expected(harness, benchmark, "a benchmark with a \"fullname\"");
    harness->node = benchmark;
    harness_begin_test(harness, name);
    harness_add_test_parameter(harness, "group", json_string(benchmark, "group"));
    for (const cJSON *item = first_child(params); item; item = item->next)
        harness_add_test_parameter(harness, item->string, json_text(harness->sink->arena, item));
    return read_stats(harness, json_member(benchmark, "stats"));
}

static bool read_json(const struct source *source, struct sink *sink, struct diag *diag)
{
    const cJSON *list = json_required_list(source, "benchmarks", diag);
    struct harness harness = {source, sink, .diag = diag};
    if (!list || !begin_run(&harness, source->json))
        return false;
    for (const cJSON *benchmark = list->child; benchmark; benchmark = benchmark->next)
        if (!read_benchmark(&harness, benchmark))
            return false;
    return true;
}

const struct format pytest_benchmark_format = {
    .name = "pytest-benchmark",
    .summary = "pytest-benchmark's JSON",
    .kind = FORMAT_JSON,
    .recognise = recognise,
    .read = read_json,
};
