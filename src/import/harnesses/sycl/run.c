#include "src/import/harnesses/sycl/run.h"

#include <math.h>
#include <string.h>

#define PROGRAM_MARK "_benchmark_" /* the API follows */

static const struct {
    const char *text, *key, *value;
} phrases[] = {
    {" in order", "queue", "in order"},
    {" out of order", "queue", "out of order"},
    {" with measure completion", "measureCompletion", "1"},
    {" with events", "events", "1"},
    {" without events", "events", "0"},
    {" not using events", "events", "0"},
    {" with barrier", "barrier", "1"},
    {" without copy offload", "copyOffload", "0"},
};

/* A record-and-replay benchmark's name has each of these flags only when it is set. */
static const char *const replay_flags[] = {"Rec", "Inst", "Dest", "emulate"};

/* Adds the parameters in one part of a name, between commas: "key:value", "key=value", "key 12", "from X" and
 * "to X". In any part but the first, two words alone are also a key and a value. */
static void read_name_part(struct harness *harness, char *part, bool is_first)
{
    const char *space = strchr(part, ' '), *key = NULL;
    const bool is_pair = !is_first && space && !strchr(space + 1, ' ');
    for (char *word; (word = strsep(&part, " "));) {
        const bool is_whole_number = !word[strspn(word, DIGITS)];
        if (!*word || harness_parse_test_parameter(harness, word, ":=")) {
            key = NULL;
        } else if (key && (is_pair || is_whole_number || is_one_of(key, "from|to"))) {
            harness_add_test_parameter(harness, key, word);
            key = NULL;
        } else {
            key = word;
        }
    }
}

/* Adds the parameters that `name` spells out. Each compute benchmark does that in its own way:
 *
 *     graph_api_benchmark_l0 SubmitGraph with events numKernels:32 ioq 1
 *     memory_benchmark_sycl StreamMemory, placement Device, size 10240
 *     record_and_replay_benchmark_l0 AppendCopy 1, Lvls 4, Rec, emulate
 */
static void add_name_parameters(struct harness *harness, const char *name)
{
    char *rest = arena_copy(harness->sink->arena, name);
    const char *program = strsep(&rest, " "), *mark = strstr(program, PROGRAM_MARK);
    if (mark)
        harness_add_test_parameter(harness, "api", mark + strlen(PROGRAM_MARK));
    for (size_t i = 0; mark && i < COUNT_OF(phrases); i++)
        if (strstr(name, phrases[i].text))
            harness_add_test_parameter(harness, phrases[i].key, phrases[i].value);

    bool is_set[COUNT_OF(replay_flags)] = {false};
    for (bool is_first = true; rest; is_first = false) {
        char *part = trim(strsep(&rest, ","));
        const int32_t flag = find_word(part, replay_flags, COUNT_OF(replay_flags));
        if (flag >= 0)
            is_set[flag] = true;
        else
            read_name_part(harness, part, is_first);
    }
    for (size_t i = 0; starts_with(program, "record_and_replay") && i < COUNT_OF(replay_flags); i++)
        harness_add_test_parameter(harness, replay_flags[i], is_set[i] ? "1" : "0");
}

/* `text`, or NULL for a missing value, which is written as "unknown", "Unknown" or "". */
static const char *known_text(const char *text)
{
    return text && !is_one_of(text, "|unknown") ? text : NULL;
}

/* "bw GB/s" gives "GB/s". Only a time, size or bandwidth loses such a label; other units stay as written. */
static const char *unit_without_label(struct arena *arena, const char *written)
{
    const char *space = written ? strrchr(written, ' ') : NULL;
    return space && is_one_of(unit_parse(arena, space + 1).base, "s|B|B/s") ? space + 1 : written;
}

/* The result's metric; a time is the headline. Trusts the stated direction, though VectorSum's is wrong. */
static struct metric_spec metric_for_result(struct arena *arena, const cJSON *result)
{
    const cJSON *is_lower = json_member(result, "lower_is_better");
    const char *unit = unit_without_label(arena, json_string(result, "unit"));
    const bool is_time = unit && text_equal(unit_parse(arena, unit).base, "s");
    return (struct metric_spec){
        .unit = unit,
        .better = cJSON_IsTrue(is_lower)    ? BETTER_LOWER
                  : cJSON_IsFalse(is_lower) ? BETTER_HIGHER
                                            : BETTER_UNKNOWN,
        .importance = is_time ? IMPORTANCE_HEADLINE : IMPORTANCE_NORMAL,
    };
}

static void add_test_parameters(struct sycl_reader *reader, struct harness *harness, const cJSON *result,
                                const char *name)
{
    const uint32_t number = intern(reader->sink->arena, &reader->described, name);
    const cJSON *description =
        number < reader->descriptions.count ? reader->descriptions.items[number] : NULL;
    const char *group = known_text(json_string(description, "explicit_group"));
    add_name_parameters(harness, name);
    harness_add_test_parameter(harness, "group",
                               group ? group : known_text(json_string(result, "explicit_group")));
    harness_add_test_parameter(harness, "suite", known_text(json_string(result, "suite")));
    harness_add_test_parameter(harness, "unstable", known_text(json_string(description, "unstable")));
}

static bool read_result(struct sycl_reader *reader, struct harness *harness, const cJSON *result)
{
    const char *name = json_string(result, "name");
    name = name && *name ? name : json_string(result, "label");
    const cJSON *value = json_member(result, "value"), *is_lower = json_member(result, "lower_is_better");
    if (!name || !*name || !value)
        return harness_fail_expected(harness, result, "a result with a name and a value");
    if (is_lower && !cJSON_IsBool(is_lower) && !cJSON_IsNull(is_lower))
        return harness_fail_expected(harness, is_lower, "true or false");
    harness->node = result;
    harness_begin_test(harness, name);
    add_test_parameters(reader, harness, result, name);

    const struct metric_spec metric = metric_for_result(reader->sink->arena, result);
    if (cJSON_IsFalse(json_member(result, "passed"))) {
        harness_add_status(harness, &metric, STATUS_FAIL);
        return true;
    }
    double centre, stddev;
    if (!json_number(value, &centre) && !cJSON_IsNull(value))
        return harness_fail_expected(harness, value, "a number");
    if (!json_number(json_member(result, "stddev"), &stddev) || stddev == 0) /* 0 stands for unknown */
        stddev = NAN;
    harness->node = value;
    return harness_add_summary(harness, &metric, STATISTIC_MEDIAN, centre, 0, stddev);
}

/* Returns "HOST/NAME", as one host runs several configurations; or whichever is known; or NULL. */
static const char *machine_name(struct arena *arena, const cJSON *run)
{
    const char *host = known_text(json_string(run, "hostname")), *name = known_text(json_string(run, "name"));
    return host && name ? arena_printf(arena, "%s/%s", host, name) : host ? host : name;
}

static void add_run_parameters(struct harness *harness, const cJSON *run)
{
    static const struct {
        const char *key;
        enum scope scope;
    } members[] = {{"hostname", SCOPE_MACHINE}, {"compute_runtime", SCOPE_RUN}, {"github_repo", SCOPE_RUN}};
    for (size_t i = 0; i < COUNT_OF(members); i++)
        sink_add_parameter(harness->sink, harness->run, members[i].scope, members[i].key,
                           known_text(json_string(run, members[i].key)));

    /* The compiler is what is under test, so its version differs with each order. */
    const cJSON *platform = json_member(run, "platform");
    harness_add_run_parameters(harness, SCOPE_MACHINE, platform, "timestamp|clang_version");
    sink_add_parameter(harness->sink, harness->run, SCOPE_RUN, "clang_version",
                       known_text(json_string(platform, "clang_version")));
}

bool sycl_read_run(struct sycl_reader *reader, const struct source *source, const cJSON *run)
{
    struct sink *sink = reader->sink;
    const cJSON *results = json_member(run, "results"), *date = json_member(run, "date");
    if (!cJSON_IsArray(results))
        return json_fail_expected(source, run, "a run with a list of results", reader->diag);
    int64_t time = NO_TIME;
    if (date && !cJSON_IsNull(date) && !json_date(source, date, &time, reader->diag))
        return false;

    /* The date stands in for an unknown revision, so that such runs are not pooled. */
    const char *order = known_text(json_text(sink->arena, json_member(run, "git_hash")));
    if (!order && time != NO_TIME)
        order = arena_copy(sink->arena, date_iso(time).text);
    struct harness harness = {source, sink, reader->diag,
                              .run = sink_add_run(sink, machine_name(sink->arena, run), order)};
    harness.run->time = time;
    add_run_parameters(&harness, run);
    if (!results->child)
        SINK_NOTICE(sink, WHOLE_FILE(reader->path), "the run of %.80s has no results",
                    order ? order : "this file");
    for (const cJSON *result = results->child; result; result = result->next)
        if (!read_result(reader, &harness, result))
            return false;
    return true;
}
