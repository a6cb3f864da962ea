/* One run of the SYCL benchmarks. Each result is a test with one metric, and a summary only. */
#include <math.h>
#include <string.h>

#include "src/import/harnesses/sycl/run.h"

/* Missing values are written as "unknown", "Unknown" or "". */
static const char *stated(const char *text)
{
    return text && !is_one_of(text, "|unknown") ? text : NULL;
}

/* Some units keep the label that compute-benchmarks gave them, as in "bw GB/s". */
static const char *unit_without_label(struct arena *arena, const char *written)
{
    const char *space = written ? strrchr(written, ' ') : NULL;
    return space && is_one_of(unit_parse(arena, space + 1).base, "s|B|B/s") ? space + 1 : written;
}

/* The stated direction stands, even where it is wrong, as for the bandwidth of VectorSum. */
static struct metric_spec metric_of(struct arena *arena, const cJSON *result)
{
    const cJSON *is_lower = json_member(result, "lower_is_better");
    const char *unit = unit_without_label(arena, json_string(result, "unit"));
    const bool is_time = unit && text_equal(unit_parse(arena, unit).base, "s");
    return (struct metric_spec){
        .unit = unit,
        .better = cJSON_IsTrue(is_lower)    ? BETTER_LOWER
                  : cJSON_IsFalse(is_lower) ? BETTER_HIGHER
                                            : BETTER_UNKNOWN,
        .importance = is_time ? IMPORTANCE_HEADLINE : IMPORTANCE_USUAL,
    };
}

static const cJSON *description_of(struct sycl_reader *reader, const char *name)
{
    const uint32_t number = intern(reader->sink->arena, &reader->described, name);
    return number < reader->descriptions.count ? reader->descriptions.items[number] : NULL;
}

static void describe_test(struct sycl_reader *reader, struct harness *harness, const cJSON *result,
                          const char *name)
{
    const cJSON *description = description_of(reader, name);
    const char *group = stated(json_string(description, "explicit_group"));
    sycl_name_parameters(harness, name);
    harness_test_parameter(harness, "group", group ? group : stated(json_string(result, "explicit_group")));
    harness_test_parameter(harness, "suite", stated(json_string(result, "suite")));
    harness_test_parameter(harness, "unstable", stated(json_string(description, "unstable")));
}

static bool read_result(struct sycl_reader *reader, struct harness *harness, const cJSON *result)
{
    const char *name = json_string(result, "name");
    name = name && *name ? name : json_string(result, "label");
    const cJSON *value = json_member(result, "value"), *is_lower = json_member(result, "lower_is_better");
    if (!name || !*name || !value)
        return json_expected(harness->source, result, "a result with a name and a value", harness->diag);
    if (is_lower && !cJSON_IsBool(is_lower) && !cJSON_IsNull(is_lower))
        return json_expected(harness->source, is_lower, "true or false", harness->diag);
    harness->node = result;
    harness_begin_test(harness, name);
    describe_test(reader, harness, result, name);

    const struct metric_spec metric = metric_of(reader->sink->arena, result);
    if (cJSON_IsFalse(json_member(result, "passed"))) {
        harness_status(harness, &metric, STATUS_FAIL);
        return true;
    }
    double centre, stddev;
    if (!json_number(value, &centre) && !cJSON_IsNull(value))
        return json_expected(harness->source, value, "a number", harness->diag);
    if (!json_number(json_member(result, "stddev"), &stddev) || stddev == 0) /* 0 stands for unknown */
        stddev = NAN;
    harness->node = value;
    return harness_summary(harness, &metric, STATISTIC_MEDIAN, centre, 0, stddev);
}

/* One host runs several configurations. */
static const char *machine_of(struct arena *arena, const cJSON *run)
{
    const char *host = stated(json_string(run, "hostname")), *name = stated(json_string(run, "name"));
    return host && name ? arena_printf(arena, "%s/%s", host, name) : host ? host : name;
}

static void keep_environment(struct harness *harness, const cJSON *run)
{
    static const struct {
        const char *key;
        enum scope scope;
    } members[] = {{"hostname", SCOPE_MACHINE}, {"compute_runtime", SCOPE_RUN}, {"github_repo", SCOPE_RUN}};
    for (size_t i = 0; i < COUNT_OF(members); i++)
        sink_parameter(harness->sink, harness->run, members[i].scope, members[i].key,
                       stated(json_string(run, members[i].key)));

    /* The compiler is what is under test, so its version differs with each order. */
    const cJSON *platform = json_member(run, "platform");
    harness_parameters(harness, SCOPE_MACHINE, platform, "timestamp|clang_version");
    sink_parameter(harness->sink, harness->run, SCOPE_RUN, "clang_version",
                   stated(json_string(platform, "clang_version")));
}

bool sycl_read_run(struct sycl_reader *reader, const struct source *source, const cJSON *run)
{
    struct sink *sink = reader->sink;
    const cJSON *results = json_member(run, "results"), *date = json_member(run, "date");
    if (!cJSON_IsArray(results))
        return json_expected(source, run, "a run with a list of results", reader->diag);
    int64_t time = NO_TIME;
    if (date && !cJSON_IsNull(date) && !json_date(source, date, &time, reader->diag))
        return false;

    /* Runs of unknown revisions must not be pooled as if they were of one. */
    const char *order = stated(json_text(sink->arena, json_member(run, "git_hash")));
    if (!order && time != NO_TIME)
        order = arena_copy(sink->arena, date_iso(time).text);
    struct harness harness = {source, sink, reader->diag,
                              .run = sink_run(sink, machine_of(sink->arena, run), order)};
    harness.run->time = time;
    keep_environment(&harness, run);
    if (!results->child)
        SINK_NOTICE(sink, WHOLE_FILE(reader->path), "the run of %.80s has no results",
                    order ? order : "this file");
    for (const cJSON *result = results->child; result; result = result->next)
        if (!read_result(reader, &harness, result))
            return false;
    return true;
}
