/* The history that github-action-benchmark keeps, as data.js or as JSON, and its custom input. */
#include <math.h>
#include <string.h>

#include "src/import/format.h"
#include "src/import/harnesses/go_log.h"
#include "src/import/harnesses/google_rows.h"

#define ASSIGNED "window.BENCHMARK_DATA"
#define LAST_MILLISECOND 253402300799999.0 /* of the year 9999 */

/* Where the value of data.js starts, or NULL. */
static const char *find_assigned(const char *text)
{
    for (const char *line = text; *line; line = next_line(line)) {
        const char *at = line + strspn(line, " \t");
        if (starts_with(at, ASSIGNED))
            return at + strlen(ASSIGNED) + strspn(at + strlen(ASSIGNED), BLANKS "=");
    }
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

/* The unit goes first, as the action takes JMH's rates for smaller-is-better. */
static struct metric metric_of(struct arena *arena, const char *unit, const char *tool)
{
    const char *base = unit_parse(arena, unit).base;
    struct metric metric = {.unit = unit, .standing = STANDING_HEADLINE};
    if (tool && !text_equal(base, "s") && !ends_with(base, "/s"))
        metric.better =
            is_one_of(tool, "customBiggerIsBetter|benchmarkjs|pytest") ? BETTER_HIGHER : BETTER_LOWER;
    return metric;
}

/* The unit of a Go benchmark holds the rest of its line: "ns/op\t 16 B/op\t 1 allocs/op". */
static bool read_go_figures(struct harness *harness, const cJSON *value, const char *units)
{
    struct arena *arena = harness->sink->arena;
    char *rest = arena_copy(arena, units);
    struct metric metric = go_metric(arena, trim(strsep(&rest, "\t")));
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

/* Go's lines of one name are repetitions, and those called "NAME - UNIT" restate the line above. */
static bool read_go_bench(struct harness *harness, const cJSON *bench)
{
    const char *name = json_string(bench, "name"), *unit = json_string(bench, "unit");
    const char *suffix = arena_printf(harness->sink->arena, " - %s", unit);
    if (ends_with(name, suffix)) {
        name = arena_copy_part(harness->sink->arena, name, strlen(name) - strlen(suffix));
        if (text_equal(name, harness->test))
            return true;
    }
    struct harness named = *harness;
    named.test = name;
    harness->test = strchr(unit, '\t') ? name : NULL;
    return read_go_figures(&named, json_member(bench, "value"), unit);
}

/* Google Benchmark's repetitions and statistics are all stored, as if they were benchmarks. */
static void add_google_row(struct arena *arena, struct google_rows *rows, const cJSON *bench)
{
    struct google_row *row = PUSH(arena, rows);
    double number;
    *row = (struct google_row){.name = json_string(bench, "name"), .iterations = NAN, .node = bench};
    json_number(json_member(bench, "value"), &number);
    *PUSH(arena, &row->values) =
        (struct google_value){metric_of(arena, json_string(bench, "unit"), NULL), number};
}

static bool read_bench(struct harness *harness, const cJSON *bench, const char *tool)
{
    const struct metric metric = metric_of(harness->sink->arena, json_string(bench, "unit"), tool);
    const cJSON *value = json_member(bench, "value");
    harness_begin_test(harness, json_string(bench, "name"));
    return value && !cJSON_IsNull(value) ? harness_samples(harness, &metric, value)
                                         : harness_sample(harness, &metric, NAN);
}

static bool read_benches(struct harness *harness, const cJSON *benches, const char *tool)
{
    struct google_rows rows = {0};
    harness->test = NULL;
    for (const cJSON *bench = benches->child; bench; bench = bench->next) {
        harness->node = bench;
        if (!is_bench(bench))
            return json_expected(harness->source, bench, "a \"name\", a \"unit\" and a \"value\"",
                                 harness->diag);
        if (text_equal(tool, "googlecpp"))
            add_google_row(harness->sink->arena, &rows, bench);
        else if (text_equal(tool, "go") ? !read_go_bench(harness, bench) : !read_bench(harness, bench, tool))
            return false;
    }
    return google_read_rows(harness, &rows);
}

static bool read_entry(struct harness *harness, const char *suite, const cJSON *entry)
{
    const cJSON *benches = json_member(entry, "benches");
    const char *commit = json_string(json_member(entry, "commit"), "id"), *tool = json_string(entry, "tool");
    double date;
    if (!commit || !cJSON_IsArray(benches))
        return json_expected(harness->source, entry, "a run with a \"commit\" and \"benches\"",
                             harness->diag);
    harness->run = sink_run(harness->sink, suite, commit);
    if (json_number(json_member(entry, "date"), &date) && date >= 0 && date <= LAST_MILLISECOND)
        harness->run->time = (int64_t)(date / 1000);
    sink_parameter(harness->sink, harness->run, SCOPE_MACHINE, "tool", tool);
    return read_benches(harness, benches, tool);
}

static bool read_document(struct harness *harness, const cJSON *root)
{
    const cJSON *suites = json_member(root, "entries");
    if (cJSON_IsArray(root)) {
        harness->run = sink_run(harness->sink, NULL, NULL);
        return read_benches(harness, root, NULL);
    }
    if (!cJSON_IsObject(suites))
        return json_expected(harness->source, root, "a history with \"entries\", or a list of results",
                             harness->diag);
    for (const cJSON *suite = suites->child; suite; suite = suite->next) {
        if (!cJSON_IsArray(suite))
            return json_expected(harness->source, suite, "a list of runs", harness->diag);
        for (const cJSON *entry = suite->child; entry; entry = entry->next)
            if (!read_entry(harness, suite->string, entry))
                return false;
    }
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
