/* The history that github-action-benchmark keeps, as data.js or as JSON, and its custom input. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "src/import/format.h"
#include "src/import/harnesses/github_action/extra.h"
#include "src/import/harnesses/go/log.h"
#include "src/import/harnesses/google/rows.h"

#define ASSIGNED "window.BENCHMARK_DATA"
#define LAST_MILLISECOND 253402300799999.0 /* of the year 9999 */
#define ITERATIONS "iterations: "          /* starts the "extra" of Google Benchmark */

/* Reads one suite. */
struct reader {
    struct harness harness;
    const char *tool; /* of the current run; NULL for custom input */
    struct extra_keys keys;
};

/* Where the value of data.js starts, or NULL. */
static const char *find_assigned(const char *text)
{
    for (const char *at = text; (at = find_line_opening(at, (char[]){*ASSIGNED, '\0'})); at = next_line(at))
        if (starts_with(at, ASSIGNED))
            return at + strlen(ASSIGNED) + strspn(at + strlen(ASSIGNED), BLANKS "=");
    return NULL;
}

static bool is_bench(const cJSON *bench)
{
    const char *name = json_string(bench, "name");
    return name && *name && json_string(bench, "unit");
}

static bool is_ours(const cJSON *root)
{
    if (cJSON_IsArray(root))
        return is_bench(root->child) && json_member(root->child, "value");
    return json_member(root, "lastUpdate") && cJSON_IsObject(json_member(root, "entries"));
}

/* Other formats' JSON is parsed here only if it has the words. */
static bool recognise(const struct source *source)
{
    const char *start = json_find_start(source->text);
    if (find_assigned(source->text))
        return true;
    if (!start || !strstr(start, *start == '[' ? "\"unit\"" : "\"lastUpdate\""))
        return false;
    struct source copy = *source;
    struct diag unused;
    copy.json = NULL;
    const bool found = json_parse(&copy, start, &unused) && is_ours(copy.json);
    json_release(&copy);
    return found;
}

/* A custom tool's name is the user's statement of the direction. For the other tools the unit goes first, as
 * the action takes JMH's rates for smaller-is-better. */
static struct metric_spec metric_of(struct arena *arena, const cJSON *bench, const char *tool)
{
    const char *unit = json_string(bench, "unit"), *base = unit_parse(arena, unit).base;
    struct metric_spec metric = {.unit = unit, .importance = IMPORTANCE_HEADLINE};
    if (tool && (starts_with(tool, "custom") || (!text_equal(base, "s") && !ends_with(base, "/s"))))
        metric.better =
            is_one_of(tool, "customBiggerIsBetter|benchmarkjs|pytest") ? BETTER_HIGHER : BETTER_LOWER;
    else if (is_one_of(base, "/s|1/s|count/s|events/s") && metric_names_burden(json_string(bench, "name")))
        metric.better = BETTER_LOWER; /* only the name says what is counted */
    return metric;
}

/* Go's further metrics are called "NAME - UNIT"; this gives NAME for them. */
static struct extra_row row_of(struct arena *arena, const cJSON *bench, const char *tool)
{
    const char *name = json_string(bench, "name");
    const char *suffix =
        text_equal(tool, "go") ? arena_printf(arena, " - %s", json_string(bench, "unit")) : "";
    if (*suffix && ends_with(name, suffix))
        name = arena_copy_part(arena, name, strlen(name) - strlen(suffix));
    return (struct extra_row){name, json_string(bench, "extra")};
}

/* A result with what tells it apart. */
struct variant {
    const char *name; /* "sort threads=4", or as Go prints it, "BenchmarkSort-4" */
    struct extra_labels labels;
};

static struct variant variant_of(const struct reader *reader, const cJSON *bench)
{
    struct arena *arena = reader->harness.sink->arena;
    const struct extra_row row = row_of(arena, bench, reader->tool);
    const struct extra_labels labels = extra_distinguishing(&reader->keys, arena, row);
    struct texts parts = {0};
    *PUSH(arena, &parts) = row.name;
    for (size_t i = 0; i < labels.count; i++) {
        const char *key = labels.items[i].key, *value = labels.items[i].value;
        const bool is_suffix = text_equal(reader->tool, "go") && text_equal(key, "procs");
        *PUSH(arena, &parts) = is_suffix ? arena_printf(arena, "-%s", value)
                                         : arena_printf(arena, " %s%s%s", key, *key ? "=" : "", value);
    }
    return (struct variant){labels.count ? texts_join(arena, &parts, "") : row.name, labels};
}

static void begin_variant(struct harness *harness, const struct variant *variant)
{
    harness_begin_test(harness, variant->name);
    for (size_t i = 0; i < variant->labels.count; i++)
        if (*variant->labels.items[i].key)
            harness_test_parameter(harness, variant->labels.items[i].key, variant->labels.items[i].value);
}

/* The unit of a Go benchmark holds the rest of its line: "ns/op\t 16 B/op\t 1 allocs/op". */
static bool read_go_figures(struct harness *harness, const cJSON *value, const char *units)
{
    struct arena *arena = harness->sink->arena;
    char *rest = arena_copy(arena, units);
    struct metric_spec metric = go_metric(arena, trim(strsep(&rest, "\t")));
    if (!harness_samples(harness, &metric, value))
        return false;
    while (rest) {
        char *unit = trim(strsep(&rest, "\t"));
        double number;
        if (!number_parse(strsep(&unit, " "), &number) || !unit)
            return FAIL(harness->diag, harness_locate(harness),
                        "expected a value and a unit after each tab of \"%.80s\"", units);
        metric = go_metric(arena, trim(unit));
        if (!harness_sample(harness, &metric, number))
            return false;
    }
    return true;
}

/* Go prints the repetitions of a benchmark one after another. So a name that comes back later is that of
 * another package's benchmark, unless most names do: then the whole command was repeated. */
static bool repeats_whole_list(const struct variant *variants, size_t count)
{
    struct arena arena = {0};
    struct interner names = {0}, returning = {0};
    for (size_t i = 0; i < count; i++) {
        const size_t known = names.keys.count;
        if (intern(&arena, &names, variants[i].name) < known &&
            !text_equal(variants[i].name, variants[i - 1].name))
            intern(&arena, &returning, variants[i].name);
    }
    const bool is_repeated = 2 * returning.keys.count > names.keys.count;
    arena_release(&arena);
    return is_repeated;
}

static bool read_go_benches(struct reader *reader, const cJSON *benches)
{
    struct harness *harness = &reader->harness;
    struct arena *arena = harness->sink->arena;
    VEC(struct variant) variants = {0};
    for (const cJSON *bench = benches->child; bench; bench = bench->next)
        *PUSH(arena, &variants) = variant_of(reader, bench);
    const bool is_repeated = repeats_whole_list(variants.items, variants.count);
    struct interner begun = {0};
    bool has_all_figures = false; /* the latest line; those called "NAME - UNIT" then restate them */
    const cJSON *bench = benches->child;
    for (size_t i = 0; i < variants.count; i++, bench = bench->next) {
        const char *name = variants.items[i].name, *unit = json_string(bench, "unit");
        const bool continues = i && text_equal(name, variants.items[i - 1].name);
        const size_t known = begun.keys.count;
        harness->node = bench;
        if (continues && has_all_figures &&
            ends_with(json_string(bench, "name"), arena_printf(arena, " - %s", unit)))
            continue;
        if (intern(arena, &begun, name) < known && is_repeated)
            harness->test = name;
        else if (!continues)
            begin_variant(harness, &variants.items[i]);
        has_all_figures = strchr(unit, '\t') != NULL;
        if (!read_go_figures(harness, json_member(bench, "value"), unit))
            return false;
    }
    return true;
}

/* Google Benchmark's repetitions and statistics are all stored, as if they were benchmarks. One that failed
 * or was skipped has no iterations and a time of 0; the action does not keep which it was. */
static bool read_google_benches(struct harness *harness, const cJSON *benches)
{
    struct arena *arena = harness->sink->arena;
    struct google_rows rows = {0};
    for (const cJSON *bench = benches->child; bench; bench = bench->next) {
        struct google_row *row = PUSH(arena, &rows);
        const char *extra = json_string(bench, "extra");
        const char *count = extra && starts_with(extra, ITERATIONS) ? extra + strlen(ITERATIONS) : "";
        double number;
        json_number(json_member(bench, "value"), &number);
        *row = (struct google_row){
            .name = json_string(bench, "name"),
            .iterations = is_digit(*count) ? strtod(count, NULL) : NAN,
            .node = bench,
        };
        row->status = row->iterations == 0 && number == 0 ? STATUS_SKIP : STATUS_PASS;
        *PUSH(arena, &row->values) =
            (struct google_value){metric_of(arena, bench, NULL), number, GOOGLE_TIME};
    }
    return google_read_rows(harness, &rows);
}

static bool read_bench(struct reader *reader, const cJSON *bench)
{
    struct harness *harness = &reader->harness;
    const struct metric_spec metric = metric_of(harness->sink->arena, bench, reader->tool);
    const struct variant variant = variant_of(reader, bench);
    const cJSON *value = json_member(bench, "value");
    harness->node = bench;
    begin_variant(harness, &variant);
    return value && !cJSON_IsNull(value) ? harness_samples(harness, &metric, value)
                                         : harness_sample(harness, &metric, NAN);
}

static bool read_benches(struct reader *reader, const cJSON *benches)
{
    if (text_equal(reader->tool, "googlecpp"))
        return read_google_benches(&reader->harness, benches);
    if (text_equal(reader->tool, "go"))
        return read_go_benches(reader, benches);
    for (const cJSON *bench = benches->child; bench; bench = bench->next)
        if (!read_bench(reader, bench))
            return false;
    return true;
}

/* Checks the results of one run, and learns what tells those of one name apart. */
static bool survey_benches(struct reader *reader, const cJSON *benches, const char *tool)
{
    const struct harness *harness = &reader->harness;
    for (const cJSON *bench = benches->child; bench; bench = bench->next)
        if (!is_bench(bench))
            return json_expected(harness->source, bench, "a \"name\", a \"unit\" and a \"value\"",
                                 harness->diag);
    struct arena scratch = {0};
    VEC(struct extra_row) rows = {0};
    for (const cJSON *bench = benches->child; bench; bench = bench->next)
        *PUSH(&scratch, &rows) = row_of(&scratch, bench, tool);
    extra_keys_learn(&reader->keys, harness->sink->arena, rows.items, rows.count);
    arena_release(&scratch);
    return true;
}

static bool survey_entry(struct reader *reader, const cJSON *entry)
{
    const cJSON *benches = json_member(entry, "benches");
    if (!json_string(json_member(entry, "commit"), "id") || !cJSON_IsArray(benches))
        return json_expected(reader->harness.source, entry, "a run with a \"commit\" and \"benches\"",
                             reader->harness.diag);
    return survey_benches(reader, benches, json_string(entry, "tool"));
}

static bool read_entry(struct reader *reader, const char *suite, const cJSON *entry)
{
    struct harness *harness = &reader->harness;
    double date;
    reader->tool = json_string(entry, "tool");
    harness->run = sink_run(harness->sink, suite, json_string(json_member(entry, "commit"), "id"));
    if (json_number(json_member(entry, "date"), &date) && date >= 0 && date <= LAST_MILLISECOND)
        harness->run->time = (int64_t)(date / 1000);
    sink_parameter(harness->sink, harness->run, SCOPE_MACHINE, "tool", reader->tool);
    return read_benches(reader, json_member(entry, "benches"));
}

/* All runs are surveyed first, so that a test has one name throughout its history. */
static bool read_suite(const struct harness *harness, const cJSON *suite)
{
    struct reader reader = {.harness = *harness};
    if (!cJSON_IsArray(suite))
        return json_expected(harness->source, suite, "a list of runs", harness->diag);
    for (const cJSON *entry = suite->child; entry; entry = entry->next)
        if (!survey_entry(&reader, entry))
            return false;
    for (const cJSON *entry = suite->child; entry; entry = entry->next)
        if (!read_entry(&reader, suite->string, entry))
            return false;
    return true;
}

static bool read_document(const struct harness *harness, const cJSON *root)
{
    const cJSON *suites = json_member(root, "entries");
    if (cJSON_IsArray(root)) {
        struct reader reader = {.harness = *harness};
        reader.harness.run = sink_run(harness->sink, NULL, NULL);
        return survey_benches(&reader, root, NULL) && read_benches(&reader, root);
    }
    if (!cJSON_IsObject(suites))
        return json_expected(harness->source, root, "a history with \"entries\", or a list of results",
                             harness->diag);
    for (const cJSON *suite = suites->child; suite; suite = suite->next)
        if (!read_suite(harness, suite))
            return false;
    return true;
}

static bool read_documents(struct source *source, struct sink *sink, struct diag *diag)
{
    struct harness harness = {source, sink, .diag = diag};
    const char *rest = source->text + strspn(source->text, BLANKS), *start = find_assigned(rest),
               *skipped = NULL;
    start = start ? start : json_find_start(rest);
    for (start = start ? start : rest; start;) {
        if (!skipped && start != rest && !starts_with(rest, ASSIGNED))
            skipped = rest;
        if (!json_parse(source, start, diag) || !read_document(&harness, source->json))
            return false;
        rest = source->json_end + strspn(source->json_end, BLANKS ";");
        if (*rest && strchr(",}]\"", *rest))
            return FAIL(diag, source_locate(source, rest),
                        "the JSON is closed, yet it goes on; is there a bracket too many?");
        start = starts_with(rest, ASSIGNED) ? find_assigned(rest) : json_find_start(rest);
    }
    if (skipped || *rest)
        SINK_NOTICE(sink, source_locate(source, skipped ? skipped : rest),
                    "skipped text that is not part of the JSON");
    return true;
}

static bool read_wrapped(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct source copy = *source;
    copy.json = NULL;
    const bool ok = read_documents(&copy, sink, diag);
    json_release(&copy);
    return ok;
}

const struct format github_action_benchmark_format = {
    .name = "github-action-benchmark",
    .summary = "github-action-benchmark's data.js, and its custom JSON",
    .kind = FORMAT_WRAPPED,
    .recognise = recognise,
    .read = read_wrapped,
};
