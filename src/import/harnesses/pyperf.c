/* The JSON of pyperf and pyperformance. Each item of metadata is at the outermost level that shares it. */
#include "src/import/harnesses/harness.h"
#include "src/model/build.h"

#define NON_MACHINE_KEYS                                                                                 \
    "name|unit|description|tags|hostname|date|duration|uptime|boot_time|load_avg_1min|runnable_threads|" \
    "loops|inner_loops|cpu_freq|cpu_temp|mem_max_rss|command_max_rss|command|timeit_stmt|timeit_setup|"  \
    "timeit_teardown|timeit_duplicate|commit_id|commit_date|commit_branch|patch_file"

static bool recognise(const struct source *source)
{
    const cJSON *list = json_member(source->json, "benchmarks");
    return cJSON_IsArray(list) && cJSON_IsArray(json_member(list->child, "runs")) &&
           json_member(source->json, "version");
}

/* The value of `key` in the metadata of the benchmark's first process, of the benchmark, or of the file. */
static const cJSON *find_metadata(const cJSON *file_metadata, const cJSON *benchmark, const char *key)
{
    const cJSON *levels[] = {json_member(first_child(json_member(benchmark, "runs")), "metadata"),
                             json_member(benchmark, "metadata"), json_member(benchmark, "common_metadata"),
                             file_metadata};
    const cJSON *value = NULL;
    for (size_t i = 0; !value && i < COUNT_OF(levels); i++)
        value = json_member(levels[i], key);
    return value;
}

static bool begin_run(struct harness *harness, const cJSON *file_metadata, const cJSON *benchmark)
{
    const cJSON *date = find_metadata(file_metadata, benchmark, "date");
    harness->run =
        sink_add_run(harness->sink, cJSON_GetStringValue(find_metadata(file_metadata, benchmark, "hostname")),
                     cJSON_GetStringValue(find_metadata(file_metadata, benchmark, "commit_id")));
    harness_add_run_parameters(harness, SCOPE_MACHINE, file_metadata, NON_MACHINE_KEYS);
    sink_add_parameter(harness->sink, harness->run, SCOPE_RUN, "commit_branch",
                       json_string(file_metadata, "commit_branch"));
    harness_state_commit(harness, COMMIT_HASH, find_metadata(file_metadata, benchmark, "commit_id"));
    harness_state_commit(harness, COMMIT_DATE, find_metadata(file_metadata, benchmark, "commit_date"));
    return !date || json_date(harness->source, date, &harness->run->time, harness->diag);
}

/* Takes the build from a benchmark. The file's metadata has only what all benchmarks share, and those of
 * pyperformance that time a command do not describe their Python. */
static void add_build_parameters(struct harness *harness, const cJSON *file_metadata, const cJSON *benchmark)
{
    const char *key;
    for (size_t part = 0; (key = build_key(harness->sink->batch.format, part)); part++)
        if (!parameters_find(&harness->run->parameters, key))
            sink_add_parameter(harness->sink, harness->run, SCOPE_MACHINE, key,
                               cJSON_GetStringValue(find_metadata(file_metadata, benchmark, key)));
}

static bool read_benchmark(struct harness *harness, const cJSON *file_metadata, const cJSON *benchmark)
{
    const cJSON *processes = json_member(benchmark, "runs");
    const char *name = cJSON_GetStringValue(find_metadata(file_metadata, benchmark, "name"));
    const char *unit = cJSON_GetStringValue(find_metadata(file_metadata, benchmark, "unit"));
    if (!name || !*name || !cJSON_IsArray(processes))
        return harness_fail_expected(harness, benchmark,
                                     "a benchmark with \"runs\", and a \"name\" in its metadata");
    unit = !unit ? "second" : text_equal(unit, "integer") ? NULL : unit;
    const struct metric_spec metric = {
        .unit = unit, .exactness = MEASURED, .importance = IMPORTANCE_HEADLINE};
    add_build_parameters(harness, file_metadata, benchmark);
    harness->node = benchmark;
    harness_begin_test(harness, name);
    for (const cJSON *process = processes->child; process; process = process->next) {
        const cJSON *values = json_member(process, "values");
        if (!harness_add_samples(harness, &metric, values ? values : json_member(process, "samples")))
            return false;
    }
    return true;
}

static bool read_json(const struct source *source, struct sink *sink, struct diag *diag)
{
    const cJSON *list = json_required_list(source, "benchmarks", diag);
    const cJSON *file_metadata = json_member(source->json, "metadata");
    struct harness harness = {source, sink, .diag = diag};
    if (!list || !begin_run(&harness, file_metadata, list->child))
        return false;
    for (const cJSON *benchmark = list->child; benchmark; benchmark = benchmark->next)
        if (!read_benchmark(&harness, file_metadata, benchmark))
            return false;
    return true;
}

const struct format pyperf_format = {
    .name = "pyperf",
    .summary = "the JSON of pyperf and pyperformance",
    .kind = FORMAT_JSON,
    .recognise = recognise,
    .read = read_json,
};
