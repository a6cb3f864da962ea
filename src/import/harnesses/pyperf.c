/* The JSON of pyperf and pyperformance. Metadata stands at the outermost level where it is the same. */
#include "src/import/format.h"
#include "src/import/harnesses/harness.h"

#define NOT_OF_THE_MACHINE                                                                               \
    "name|unit|description|tags|hostname|date|duration|uptime|boot_time|load_avg_1min|runnable_threads|" \
    "loops|"                                                                                             \
    "inner_loops|cpu_freq|cpu_temp|mem_max_rss|command_max_rss|command|timeit_stmt|timeit_setup|"        \
    "timeit_teardown|timeit_duplicate|commit_id|commit_date|commit_branch|patch_file"

static bool recognise(const struct source *source)
{
    const cJSON *list = json_member(source->json, "benchmarks");
    return cJSON_IsArray(list) && cJSON_IsArray(json_member(list->child, "runs")) &&
           json_member(source->json, "version");
}

/* What a benchmark's first process, the benchmark or the file says. */
static const cJSON *look_up(const cJSON *shared, const cJSON *benchmark, const char *key)
{
    const cJSON *processes = json_member(benchmark, "runs");
    const cJSON *levels[] = {json_member(processes ? processes->child : NULL, "metadata"),
                             json_member(benchmark, "metadata"), json_member(benchmark, "common_metadata"),
                             shared};
    const cJSON *value = NULL;
    for (size_t i = 0; !value && i < COUNT_OF(levels); i++)
        value = json_member(levels[i], key);
    return value;
}

static bool begin_run(struct harness *harness, const cJSON *shared, const cJSON *benchmark)
{
    const cJSON *date = look_up(shared, benchmark, "date");
    harness->run = sink_run(harness->sink, cJSON_GetStringValue(look_up(shared, benchmark, "hostname")),
                            cJSON_GetStringValue(look_up(shared, benchmark, "commit_id")));
    harness_parameters(harness, SCOPE_MACHINE, shared, NOT_OF_THE_MACHINE);
    sink_parameter(harness->sink, harness->run, SCOPE_RUN, "commit_branch",
                   json_string(shared, "commit_branch"));
    return !date || json_date(harness->source, date, &harness->run->time, harness->diag);
}

static bool read_benchmark(struct harness *harness, const cJSON *shared, const cJSON *benchmark)
{
    const cJSON *processes = json_member(benchmark, "runs");
    const char *name = cJSON_GetStringValue(look_up(shared, benchmark, "name"));
    const char *unit = cJSON_GetStringValue(look_up(shared, benchmark, "unit"));
    if (!name || !*name || !cJSON_IsArray(processes))
        return json_expected(harness->source, benchmark,
                             "a benchmark with \"runs\", and a \"name\" in its metadata", harness->diag);
    const struct metric_spec metric = {
        .unit = !unit                         ? "second"
                : text_equal(unit, "integer") ? NULL
                                              : unit,
        .exactness = MEASURED,
        .importance = IMPORTANCE_HEADLINE,
    };
    harness->node = benchmark;
    harness_begin_test(harness, name);
    for (const cJSON *process = processes->child; process; process = process->next) {
        const cJSON *values = json_member(process, "values");
        if (!harness_samples(harness, &metric, values ? values : json_member(process, "samples")))
            return false;
    }
    return true;
}

static bool read_json(const struct source *source, struct sink *sink, struct diag *diag)
{
    const cJSON *list = json_required_list(source, "benchmarks", diag),
                *shared = json_member(source->json, "metadata");
    struct harness harness = {source, sink, .diag = diag};
    if (!list)
        return false;
    if (!begin_run(&harness, shared, list->child))
        return false;
    for (const cJSON *benchmark = list->child; benchmark; benchmark = benchmark->next)
        if (!read_benchmark(&harness, shared, benchmark))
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
