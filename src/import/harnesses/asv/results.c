/* The result files of asv (airspeed velocity), in versions 1 and 2. Each is one run: a commit, measured on
 * one machine in one environment. A benchmark has a value for each combination of its parameters. */
#include <math.h>

#include "src/import/harnesses/asv/suite.h"
#include "src/model/commit.h"

static const struct benchmark_type {
    const char *name, *prefixes; /* in benchmarks.json; of the function's name */
    struct metric_spec metric;
} benchmark_types[] = {
    {"time", "time|timeraw", {"time", "s", BETTER_LOWER, MEASURED, IMPORTANCE_HEADLINE}},
    {"memory", "mem", {"memory", "B", BETTER_LOWER, MEASURED, IMPORTANCE_NORMAL}},
    {"peakmemory", "peakmem", {"peak_memory", "B", BETTER_LOWER, MEASURED, IMPORTANCE_NORMAL}},
};

struct reader {
    struct harness harness;
    const struct asv_suite *suite;
    size_t name_budget; /* in bytes: a few lists of parameters can stand for any number of names */
};

/* One benchmark's part of the file. `values`, `samples` and `counts` have an item for each combination. */
struct entry {
    const char *name;
    const cJSON *axes, *values, *samples, *counts, *version, *started_at;
};

/* A parameter, and its value in the current combination. */
struct axis {
    const cJSON *values, *value;
};

struct axes VEC_OF(struct axis);

static bool recognise(const struct source *source)
{
    return json_string(source->json, "commit_hash") && cJSON_IsObject(json_member(source->json, "params")) &&
           cJSON_IsObject(json_member(source->json, "results"));
}

/* The metric of the stated type, or else of the type that the function's name begins with. Other benchmarks
 * track a number of their own, whose unit is "unit" unless they state one. */
static struct metric_spec metric_of(struct arena *arena, const char *name, struct asv_benchmark benchmark)
{
    const char *dot = strrchr(name, '.'), *function = dot ? dot + 1 : name;
    size_t length = *function != '\0';
    while (is_letter(function[length]) && !is_upper(function[length]))
        length++;
    const char *prefix = arena_copy_part(arena, function, length);
    for (size_t i = 0; i < COUNT_OF(benchmark_types); i++)
        if (benchmark.type ? text_equal(benchmark.type, benchmark_types[i].name)
                           : is_one_of(prefix, benchmark_types[i].prefixes))
            return benchmark_types[i].metric;
    return (struct metric_spec){.unit = text_equal(benchmark.unit, "unit") ? NULL : benchmark.unit};
}

/* A parameter's value as Python wrote it, less the address in "<function f at 0x7f01>", which always changes.
 */
static const char *parameter_text(struct arena *arena, const cJSON *value)
{
    const char *text = cJSON_IsNull(value) ? "None" : json_text(arena, value);
    const char *address = *text == '<' && ends_with(text, ">") ? strstr(text, " at 0x") : NULL;
    return address ? arena_printf(arena, "%.*s>", (int)(address - text), text) : text;
}

static const char *without_quotes(struct arena *arena, const char *text)
{
    const size_t length = strlen(text);
    return length > 2 && *text == '\'' && text[length - 1] == '\''
               ? arena_copy_part(arena, text + 1, length - 2)
               : text;
}

/* " @" and the benchmark's version, which by default is a hash of its code. Results of different versions are
 * not comparable, and only a name keeps them apart when they are imported on different days. */
static const char *version_suffix(struct arena *arena, const struct entry *entry,
                                  struct asv_benchmark benchmark)
{
    enum { HASH_DIGITS = 64, SHOWN_DIGITS = 6 };
    const char *stated = json_text(arena, entry->version), *version = stated ? stated : benchmark.version;
    if (!version)
        return "";
    return arena_printf(arena, " @%.*s", label_is_hash(version, HASH_DIGITS) ? SHOWN_DIGITS : MAX_NAME_BYTES,
                        version);
}

/* Begins the test "NAME(VALUE, VALUE) @VERSION" of the current combination. */
static bool begin_test(struct reader *reader, const struct entry *entry, const struct axes *axes)
{
    struct harness *harness = &reader->harness;
    struct arena *arena = harness->sink->arena;
    const struct asv_benchmark benchmark = asv_suite_find(reader->suite, entry->name);
    const char *suffix = version_suffix(arena, entry, benchmark);
    struct texts values = {0};
    for (size_t i = 0; i < axes->count; i++)
        *PUSH(arena, &values) = parameter_text(arena, axes->items[i].value);
    const char *name = arena_printf(arena, values.count ? "%s(%s)%s" : "%s%s%s", entry->name,
                                    texts_join(arena, &values, ", "), suffix);
    if (strlen(name) > reader->name_budget)
        return HARNESS_FAIL(harness, "%.80s has too many combinations of parameters", entry->name);
    reader->name_budget -= strlen(name);
    harness_begin_test(harness, name);
    for (size_t i = 0; i < values.count; i++)
        harness_add_test_parameter(harness,
                                   benchmark.parameter_names.count == values.count
                                       ? benchmark.parameter_names.items[i]
                                       : arena_printf(arena, "param%zu", i + 1),
                                   without_quotes(arena, values.items[i]));
    return true;
}

/* Adds one combination's result. `value` is the median of the samples, null after a failure, and NaN after a
 * skip. `count` is the number of samples, or in version 1 the statistics that hold it. */
static bool add_result(struct harness *harness, const struct metric_spec *metric, const cJSON *value,
                       const cJSON *samples, const cJSON *count)
{
    double number = NAN, repeats;
    const bool has_failed = !value || cJSON_IsNull(value);
    if (cJSON_IsBool(value))
        number = cJSON_IsTrue(value);
    else if (!has_failed && !json_number(value, &number))
        return harness_fail_expected(harness, value, "a number");
    if (isnan(number)) {
        harness_add_status(harness, metric, has_failed ? STATUS_FAIL : STATUS_SKIP);
        return true;
    }
    if (first_child(samples))
        return harness_add_samples(harness, metric, samples);
    if (json_number(cJSON_IsObject(count) ? json_member(count, "repeat") : count, &repeats) && repeats > 1)
        return harness_add_summary(harness, metric, STATISTIC_MEDIAN, number, repeats, NAN);
    return harness_add_sample(harness, metric, number);
}

/* Moves to the next combination, in which the last parameter varies fastest. False after the last. */
static bool next_combination(struct axes *axes)
{
    for (size_t i = axes->count; i--;) {
        struct axis *axis = &axes->items[i];
        if ((axis->value = axis->value->next))
            return true;
        axis->value = axis->values->child;
    }
    return false;
}

/* Version 1 may have a lone value in place of a list of one. */
static const cJSON *first_item(const cJSON *list)
{
    return cJSON_IsArray(list) ? first_child(list) : list;
}

static const cJSON *next_item(const cJSON *list, const cJSON *item)
{
    return cJSON_IsArray(list) && item ? item->next : NULL;
}

static bool read_entry(struct reader *reader, const struct entry *entry)
{
    struct harness *harness = &reader->harness;
    struct arena *arena = harness->sink->arena;
    const struct metric_spec metric =
        metric_of(arena, entry->name, asv_suite_find(reader->suite, entry->name));
    struct axes axes = {0};
    double combinations = 1;
    for (const cJSON *list = first_child(entry->axes); list; list = list->next) {
        if (!cJSON_IsArray(list))
            return harness_fail_expected(harness, list, "a list of a parameter's values");
        *PUSH(arena, &axes) = (struct axis){list, list->child};
        combinations *= cJSON_GetArraySize(list);
    }
    const int32_t values = cJSON_IsArray(entry->values) ? cJSON_GetArraySize(entry->values) : 1;
    if (entry->values && !cJSON_IsNull(entry->values) && values != combinations)
        return HARNESS_FAIL(harness, "%.80s has %d results for %.0f combinations of parameters", entry->name,
                            values, combinations);
    const cJSON *value = first_item(entry->values), *samples = first_child(entry->samples),
                *count = first_item(entry->counts);
    if (cJSON_IsNumber(samples)) /* version 1, without parameters */
        samples = entry->samples;
    for (bool has_more = combinations > 0; has_more; has_more = next_combination(&axes)) {
        if (!begin_test(reader, entry, &axes) || !add_result(harness, &metric, value, samples, count))
            return false;
        value = next_item(entry->values, value);
        samples = next_item(entry->samples, samples);
        count = next_item(entry->counts, count);
    }
    return true;
}

/* A cell of a row of version 2; NULL if the row ends before it. */
static const cJSON *find_cell(const cJSON *titles, const cJSON *row, const char *wanted)
{
    for (const cJSON *title = titles->child, *cell = row->child; title && cell;
         title = title->next, cell = cell->next)
        if (text_equal(cJSON_GetStringValue(title), wanted))
            return cell;
    return NULL;
}

static struct entry entry_of_version_2(const cJSON *titles, const cJSON *row)
{
    return (struct entry){.name = row->string,
                          .axes = find_cell(titles, row, "params"),
                          .values = find_cell(titles, row, "result"),
                          .samples = find_cell(titles, row, "samples"),
                          .counts = find_cell(titles, row, "stats_repeat"),
                          .version = find_cell(titles, row, "version"),
                          .started_at = find_cell(titles, row, "started_at")};
}

static struct entry entry_of_version_1(const cJSON *document, const cJSON *item)
{
    return (struct entry){.name = item->string,
                          .axes = json_member(item, "params"),
                          .values = cJSON_IsObject(item) ? json_member(item, "result") : item,
                          .samples = json_member(item, "samples"),
                          .counts = json_member(item, "stats"),
                          .version = json_member(json_member(document, "benchmark_version"), item->string),
                          .started_at = json_member(json_member(document, "started_at"), item->string)};
}

/* Converts milliseconds since 1970 to seconds; NO_TIME for any other value. */
static int64_t time_of(const cJSON *value)
{
    double milliseconds;
    return json_number(value, &milliseconds) && milliseconds > 0 && milliseconds < 1e14
               ? (int64_t)(milliseconds / 1000)
               : NO_TIME;
}

/* The environment's name. The oldest files have none, and asv then makes it up like this. */
static const char *environment_of(struct arena *arena, const cJSON *document)
{
    const char *stated = json_string(document, "env_name"), *python = json_string(document, "python");
    if (stated)
        return stated;
    struct texts parts = {0};
    for (const cJSON *item = first_child(json_member(document, "requirements")); item && item->string;
         item = item->next)
        *PUSH(arena, &parts) =
            arena_printf(arena, "-%s%s", item->string, cJSON_IsString(item) ? item->valuestring : "");
    texts_sort(&parts);
    return arena_printf(arena, "py%s%s", python ? python : "", texts_join(arena, &parts, ""));
}

/* Begins a run on the machine "MACHINE/ENVIRONMENT". The file's "params" repeat all of machine.json. */
static void begin_run(struct reader *reader, const cJSON *document)
{
    struct harness *harness = &reader->harness;
    struct arena *arena = harness->sink->arena;
    const cJSON *parameters = json_member(document, "params");
    const char *hash = json_string(document, "commit_hash"), *machine = json_string(parameters, "machine"),
               *environment = environment_of(arena, document);
    harness->run = sink_add_run(
        harness->sink, arena_printf(arena, "%s/%s", machine ? machine : "default", environment), hash);
    harness_add_run_parameters(harness, SCOPE_MACHINE, parameters, "machine");
    sink_add_parameter(harness->sink, harness->run, SCOPE_MACHINE, "env_name", environment);
    run_state_commit(arena, harness->run, COMMIT_HASH, hash);
    const int64_t date = time_of(json_member(document, "date"));
    if (date != NO_TIME)
        run_state_commit(arena, harness->run, COMMIT_DATE, date_iso(date).text);
    if (reader->suite->commit_url)
        run_state_commit(arena, harness->run, COMMIT_URL,
                         arena_printf(arena, "%s%s", reader->suite->commit_url, hash));
}

static bool read_json(const struct source *source, struct sink *sink, struct diag *diag)
{
    enum { MIN_NAME_BUDGET = 1 << 20, NAME_BYTES_PER_BYTE = 256 };
    const cJSON *document = source->json, *titles = json_member(document, "result_columns"),
                *version = json_member(document, "version");
    if (!recognise(source))
        return json_fail_expected(source, document, "asv's \"commit_hash\", \"params\" and \"results\"",
                                  diag);
    if (cJSON_IsNumber(version) && version->valuedouble > 2)
        return json_fail_expected(source, version, "version 1 or 2 of asv's results", diag);
    struct reader reader = {{source, sink, diag, .run = NULL},
                            asv_suite_of(sink->arena, source->file, source->options),
                            MIN_NAME_BUDGET + NAME_BYTES_PER_BYTE * source->length};
    begin_run(&reader, document);
    struct run *run = reader.harness.run;
    for (const cJSON *item = json_member(document, "results")->child; item; item = item->next) {
        if (titles && !cJSON_IsArray(item))
            return json_fail_expected(source, item, "a list that follows \"result_columns\"", diag);
        const struct entry entry =
            titles ? entry_of_version_2(titles, item) : entry_of_version_1(document, item);
        const int64_t started = time_of(entry.started_at);
        if (started != NO_TIME && (run->time == NO_TIME || started < run->time))
            run->time = started;
        reader.harness.node = item;
        if (!read_entry(&reader, &entry))
            return false;
    }
    return true;
}

const struct format asv_format = {
    .name = "asv",
    .summary = "asv's results folder, or one file of it",
    .kind = FORMAT_JSON,
    .recognise = recognise,
    .read = read_json,
    .claim_files = asv_claim_files,
};
