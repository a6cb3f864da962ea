/* The results of llvm-test-suite, as `lit -o` writes them. */
#include <string.h>

#include "src/import/harnesses/harness.h"

#define MICRO_MARK ".test:" /* between a program and one of its micro-benchmarks */

static const char *const status_codes[STATUS_COUNT] = {
    [STATUS_PASS] = "PASS|FLAKYPASS|FIXED",
    [STATUS_FAIL] = "FAIL|NOEXE|TIMEOUT|UNRESOLVED|XPASS",
    [STATUS_XFAIL] = "XFAIL",
    [STATUS_SKIP] = "UNSUPPORTED|NOCHANGE|SKIPPED|EXCLUDED",
};

static const struct metric_spec exec_time = {"exec_time", "s", BETTER_LOWER, MEASURED, IMPORTANCE_HEADLINE};

/* A micro-benchmark's time is in the benchmark's own unit, which lit does not record. */
static const struct metric_spec micro_time = {"exec_time", NULL, BETTER_LOWER, MEASURED, IMPORTANCE_HEADLINE};

static const struct metric_spec build_metrics[] = {
    {"compile_time", "s", BETTER_LOWER, MEASURED, IMPORTANCE_NORMAL},
    {"link_time", "s", BETTER_LOWER, MEASURED, IMPORTANCE_NORMAL},
    {"size", "B", BETTER_LOWER, EXACT, IMPORTANCE_NORMAL},
};

/* What Google Benchmark adds to a name for the rows that sum up its repetitions. */
enum row_kind { ROW_MEAN, ROW_MEDIAN, ROW_STDDEV, ROW_CV, ROW_PLAIN };
static const char *const suffixes[ROW_PLAIN] = {"_mean", "_median", "_stddev", "_cv"};

/* The entries of one test: those whose names are the same but for such a suffix. */
struct family {
    const char *hash;                   /* of the binary */
    const cJSON *aggregates[ROW_PLAIN]; /* the "exec_time" of each suffix's entry, or NULL */
    size_t plain_count;                 /* entries without a suffix: the repetitions */
    bool is_begun;                      /* the test has got its hash and parameters */
};

struct reader {
    struct harness harness;
    struct interner names; /* numbers the families */
    VEC(struct family *) families;
    bool has_reported_unknown_code;
};

static bool recognise(const struct source *source)
{
    const cJSON *tests = json_member(source->json, "tests");
    if (!cJSON_IsArray(tests))
        return false;
    if (cJSON_IsArray(json_member(source->json, "__version__")))
        return true;
    return json_string(tests->child, "code") && json_string(tests->child, "name") &&
           !json_member(source->json, "machine");
}

static struct family *find_or_add_family(struct reader *reader, const char *name, size_t length)
{
    struct arena *arena = reader->harness.sink->arena;
    const uint32_t number = intern_bytes(arena, &reader->names, name, length);
    if (number == reader->families.count)
        *PUSH(arena, &reader->families) = NEW(arena, struct family, 1);
    return reader->families.items[number];
}

/* The kind of row that the name's suffix stands for. Sets `length` to that of the name without the suffix. */
static enum row_kind classify_name(const char *name, size_t *length)
{
    enum row_kind kind = strstr(name, MICRO_MARK) ? ROW_MEAN : ROW_PLAIN;
    while (kind < ROW_PLAIN && !ends_with(name, suffixes[kind]))
        kind++;
    *length = strlen(name) - (kind < ROW_PLAIN ? strlen(suffixes[kind]) : 0);
    return kind;
}

/* Checks an entry and files it under its family. Entries come in any order, so this is a pass of its own. */
static bool add_to_family(struct reader *reader, const cJSON *entry)
{
    const struct harness *harness = &reader->harness;
    const char *name = json_string(entry, "name");
    const cJSON *metrics = json_member(entry, "metrics");
    if (!name || !*name || !json_string(entry, "code"))
        return harness_fail_expected(harness, entry, "a test with a name and a code");
    if (metrics && !cJSON_IsObject(metrics) && !cJSON_IsNull(metrics))
        return harness_fail_expected(harness, metrics, "an object of metrics");
    size_t length;
    const enum row_kind kind = classify_name(name, &length);
    struct family *family = find_or_add_family(reader, name, length);
    if (kind == ROW_PLAIN) {
        family->plain_count++;
        family->hash = json_string(metrics, "hash");
    } else {
        family->aggregates[kind] = json_member(metrics, "exec_time");
    }
    return true;
}

static enum status read_status(struct reader *reader, const cJSON *entry)
{
    const char *code = json_string(entry, "code");
    const int32_t status = find_word(code, status_codes, STATUS_COUNT);
    if (status >= 0)
        return (enum status)status;
    if (!reader->has_reported_unknown_code)
        SINK_NOTICE(reader->harness.sink, harness_locate(&reader->harness),
                    "unknown codes, such as %.40s, count as failures", code);
    reader->has_reported_unknown_code = true;
    return STATUS_FAIL;
}

static struct metric_spec metric_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(build_metrics); i++)
        if (text_equal(name, build_metrics[i].name))
            return build_metrics[i];
    if (ends_with(name, "maxrss"))
        return (struct metric_spec){name, "B", BETTER_LOWER, MEASURED, IMPORTANCE_NORMAL};
    if (starts_with(name, "size."))
        return (struct metric_spec){name, "B", BETTER_LOWER, EXACT, IMPORTANCE_MINOR};
    const bool is_statistic = strchr(name, '.'); /* of a pass, as in licm.NumHoisted */
    return (struct metric_spec){.name = name,
                                .importance = is_statistic ? IMPORTANCE_MINOR : IMPORTANCE_NORMAL};
}

/* Stores the entry's status and metrics. Without a pass the headline metric is left out; with NOEXE, all. */
static bool read_metrics(struct reader *reader, const cJSON *entry, const struct metric_spec *headline)
{
    struct harness *harness = &reader->harness;
    const enum status status = read_status(reader, entry);
    if (status != STATUS_PASS)
        harness_add_status(harness, headline, status);
    const cJSON *metrics = json_member(entry, "metrics");
    if (!metrics || is_one_of(json_string(entry, "code"), "NOEXE"))
        return true;
    for (const cJSON *value = metrics->child; value; value = value->next) {
        const bool is_headline = text_equal(value->string, headline->name);
        const struct metric_spec metric = is_headline ? *headline : metric_named(value->string);
        double number;
        const bool is_other_data = !json_number(value, &number) && !metric.better;
        const bool is_unmeasured =
            is_headline ? status != STATUS_PASS : ends_with(metric.name, "maxrss") && number == 0;
        if (!is_other_data && !is_unmeasured && !is_one_of(metric.name, "|hash|MicroBenchmarks") &&
            !harness_add_samples(harness, &metric, value))
            return false;
    }
    return true;
}

static void add_hash(struct harness *harness, const char *hash)
{
    if (hash && *hash)
        sink_record_hash(harness->sink, harness->run, harness->test, hash);
}

/* Gives the current test its program as group, that program's hash, and parameters as in BM_x/bytes:4096. */
static void add_micro_hash_and_parameters(struct reader *reader)
{
    struct harness *harness = &reader->harness;
    char *program = arena_copy(harness->sink->arena, harness->test), *rest = strstr(program, MICRO_MARK);
    if (!rest)
        return;
    rest += strlen(MICRO_MARK);
    rest[-1] = '\0';
    add_hash(harness, find_or_add_family(reader, program, strlen(program))->hash);
    harness_add_test_parameter(harness, "group", program);
    for (strsep(&rest, "/"); rest;)
        harness_parse_test_parameter(harness, strsep(&rest, "/"), ":");
}

static bool store_aggregates_as_summary(struct harness *harness, const struct family *family)
{
    const bool has_median = family->aggregates[ROW_MEDIAN] != NULL;
    double centre, stddev;
    harness->node = family->aggregates[has_median ? ROW_MEDIAN : ROW_MEAN];
    if (!json_number(harness->node, &centre))
        return harness_fail_expected(harness, harness->node, "a number");
    json_number(family->aggregates[ROW_STDDEV], &stddev);
    return harness_add_summary(harness, &micro_time, has_median ? STATISTIC_MEDIAN : STATISTIC_MEAN, centre,
                               0, stddev);
}

static bool has_mean_and_other_aggregate(const struct family *family)
{
    return family->aggregates[ROW_MEAN] && (family->aggregates[ROW_STDDEV] || family->aggregates[ROW_MEDIAN]);
}

/* Whether the entry is a bound that the program added to a benchmark's statistics, such as BM_copy_max. */
static bool is_min_or_max(struct reader *reader, const char *name)
{
    const char *suffix = strrchr(name, '_');
    return suffix && is_one_of(suffix, "_min|_max") &&
           has_mean_and_other_aggregate(find_or_add_family(reader, name, (size_t)(suffix - name)));
}

/* Stores the entry if it is a repetition. A family with aggregates and under two repetitions is stored once
 * as a summary instead, as lit keeps only the last of equally named repetitions. */
static bool read_micro_benchmark(struct reader *reader, const cJSON *entry, const char *name)
{
    size_t length;
    enum row_kind kind = classify_name(name, &length);
    struct family *family = find_or_add_family(reader, name, length);
    const bool is_summarised = has_mean_and_other_aggregate(family);
    if (!is_summarised && is_min_or_max(reader, name))
        return true;
    if (!is_summarised) { /* then a name such as BM_running_mean is a benchmark's own */
        kind = ROW_PLAIN;
        length = strlen(name);
        family = find_or_add_family(reader, name, length);
    }
    const bool is_first = !family->is_begun;
    family->is_begun = true;
    reader->harness.test = arena_copy_part(reader->harness.sink->arena, name, length);
    if (is_first)
        add_micro_hash_and_parameters(reader);
    if (is_summarised && family->plain_count < 2)
        return !is_first || store_aggregates_as_summary(&reader->harness, family);
    return kind != ROW_PLAIN || read_metrics(reader, entry, &micro_time);
}

static bool read_entry(struct reader *reader, const cJSON *entry)
{
    const char *name = json_string(entry, "name");
    reader->harness.node = entry;
    if (strstr(name, MICRO_MARK)) /* the two rows of a complexity fit are no times */
        return ends_with(name, "_BigO") || ends_with(name, "_RMS") ||
               read_micro_benchmark(reader, entry, name);
    harness_begin_test(&reader->harness, name);
    add_hash(&reader->harness, json_string(json_member(entry, "metrics"), "hash"));
    return read_metrics(reader, entry, &exec_time);
}

static bool read_lit(const struct source *source, struct sink *sink, struct diag *diag)
{
    const cJSON *tests = json_member(source->json, "tests");
    if (!cJSON_IsArray(tests))
        return json_fail_expected(source, source->json, "lit's results, with a list of tests", diag);
    struct reader reader = {.harness = {source, sink, diag, .run = sink_add_run(sink, NULL, NULL)}};
    for (const cJSON *entry = tests->child; entry; entry = entry->next)
        if (!add_to_family(&reader, entry))
            return false;
    for (const cJSON *entry = tests->child; entry; entry = entry->next)
        if (!read_entry(&reader, entry))
            return false;
    return reader.harness.run->results.measurements.count ||
           FAIL(diag, json_locate(source, tests), "lit's results, but no test has metrics or a failure");
}

const struct format lit_format = {
    .name = "lit",
    .summary = "llvm-test-suite's results, from lit -o",
    .kind = FORMAT_JSON,
    .recognise = recognise,
    .read = read_lit,
};
