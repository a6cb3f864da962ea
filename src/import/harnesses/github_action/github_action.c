/* The history that github-action-benchmark keeps, as data.js or as JSON, and its custom input. A suite, which
 * names a machine, lists entries (runs). An entry lists benches (results), and names the tool that ran. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "src/import/harnesses/github_action/extra.h"
#include "src/import/harnesses/go/log.h"
#include "src/import/harnesses/google/rows.h"

#define JS_VARIABLE "window.BENCHMARK_DATA"
#define MAX_DATE_MS 253402300799999.0 /* the end of the year 9999 */
#define ITERATIONS "iterations: "     /* starts the "extra" of Google Benchmark */

/* The state for reading one suite. */
struct reader {
    struct harness harness;
    const char *tool; /* of the current run; NULL for custom input */
    struct extra_keys keys;
    int64_t newest_commit_time; /* among the entries so far */
};

/* Where the JSON that data.js assigns to its variable starts, or NULL. */
static const char *find_assigned_value(const char *text)
{
    for (const char *at = text; (at = find_line_opening(at, (char[]){*JS_VARIABLE, '\0'}));
         at = next_line(at))
        if (starts_with(at, JS_VARIABLE))
            return at + strlen(JS_VARIABLE) + strspn(at + strlen(JS_VARIABLE), BLANKS "=");
    return NULL;
}

static bool is_bench(const cJSON *bench)
{
    const char *name = json_string(bench, "name");
    return name && *name && json_string(bench, "unit");
}

static bool is_history_or_custom_input(const cJSON *root)
{
    if (cJSON_IsArray(root))
        return is_bench(root->child) && json_member(root->child, "value");
    return json_member(root, "lastUpdate") && cJSON_IsObject(json_member(root, "entries"));
}

/* Accepts data.js, or JSON of either shape. Looks for a key first, to seldom parse other formats' JSON. */
static bool recognise(const struct source *source)
{
    const char *start = json_find_start(source->text);
    if (find_assigned_value(source->text))
        return true;
    if (!start || !strstr(start, *start == '[' ? "\"unit\"" : "\"lastUpdate\""))
        return false;
    struct source copy = *source;
    struct diag unused;
    copy.json = NULL;
    const bool found = json_parse(&copy, start, &unused) && is_history_or_custom_input(copy.json);
    json_release(&copy);
    return found;
}

/* The bench's metric. `tool`, if any, gives the direction, but only a custom tool does so for a time or a
 * rate: the action takes JMH's rates for smaller-is-better. Otherwise a rate of failures or costs is better
 * lower, and the rest is left to be guessed. */
static struct metric_spec metric_for_bench(struct arena *arena, const cJSON *bench, const char *tool)
{
    const char *unit = json_string(bench, "unit"), *base = unit_parse(arena, unit).base;
    struct metric_spec metric = {.unit = unit, .importance = IMPORTANCE_HEADLINE};
    if (tool && (starts_with(tool, "custom") || (!text_equal(base, "s") && !ends_with(base, "/s"))))
        metric.better =
            is_one_of(tool, "customBiggerIsBetter|benchmarkjs|pytest") ? BETTER_HIGHER : BETTER_LOWER;
    else if (is_one_of(base, "/s|1/s|count/s|events/s") &&
             is_failure_or_cost_name(json_string(bench, "name")))
        metric.better = BETTER_LOWER; /* only the name says what is counted */
    return metric;
}

/* The result's name and "extra". Go's further metrics are called "NAME - UNIT", and get NAME here. */
static struct extra_row extra_row_for_bench(struct arena *arena, const cJSON *bench, const char *tool)
{
    const char *name = json_string(bench, "name");
    const char *suffix =
        text_equal(tool, "go") ? arena_printf(arena, " - %s", json_string(bench, "unit")) : "";
    if (*suffix && ends_with(name, suffix))
        name = arena_copy_part(arena, name, strlen(name) - strlen(suffix));
    return (struct extra_row){name, json_string(bench, "extra")};
}

/* A result's full name, with the labels that tell it from others of the same name. */
struct variant {
    const char *name; /* "sort threads=4", or as Go prints it, "BenchmarkSort-4" */
    struct extra_labels labels;
};

static struct variant variant_for_bench(const struct reader *reader, const cJSON *bench)
{
    struct arena *arena = reader->harness.sink->arena;
    const struct extra_row row = extra_row_for_bench(arena, bench, reader->tool);
    const struct extra_labels labels = extra_distinguishing_labels(&reader->keys, arena, row);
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

static void begin_variant_test(struct harness *harness, const struct variant *variant)
{
    harness_begin_test(harness, variant->name);
    for (size_t i = 0; i < variant->labels.count; i++)
        if (*variant->labels.items[i].key)
            harness_add_test_parameter(harness, variant->labels.items[i].key, variant->labels.items[i].value);
}

/* Stores `value`, and the further figures that a Go benchmark has in its unit: "ns/op\t 16 B/op". */
static bool read_go_figures(struct harness *harness, const cJSON *value, const char *units)
{
    struct arena *arena = harness->sink->arena;
    char *rest = arena_copy(arena, units);
    struct metric_spec metric = go_metric_for_unit(arena, trim(strsep(&rest, "\t")));
    if (!harness_add_samples(harness, &metric, value))
        return false;
    while (rest) {
        char *unit = trim(strsep(&rest, "\t"));
        double number;
        if (!number_parse(strsep(&unit, " "), &number) || !unit)
            return HARNESS_FAIL(harness, "expected a value and a unit after each tab of \"%.80s\"", units);
        metric = go_metric_for_unit(arena, trim(unit));
        if (!harness_add_sample(harness, &metric, number))
            return false;
    }
    return true;
}

/* Whether most names come back after other names, as when the whole command was repeated. Go prints a
 * benchmark's repetitions one after another, so otherwise a name that comes back is another package's. */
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

/* Stores Go's results. Adjacent ones of one name share a test; so do all, if the whole list was repeated. */
static bool read_go_benches(struct reader *reader, const cJSON *benches)
{
    struct harness *harness = &reader->harness;
    struct arena *arena = harness->sink->arena;
    VEC(struct variant) variants = {0};
    for (const cJSON *bench = benches->child; bench; bench = bench->next)
        *PUSH(arena, &variants) = variant_for_bench(reader, bench);
    const bool is_repeated = repeats_whole_list(variants.items, variants.count);
    struct interner begun_tests = {0};
    bool has_all_figures = false; /* in the latest result; results called "NAME - UNIT" then restate them */
    const cJSON *bench = benches->child;
    for (size_t i = 0; i < variants.count; i++, bench = bench->next) {
        const char *name = variants.items[i].name, *unit = json_string(bench, "unit");
        const bool continues = i && text_equal(name, variants.items[i - 1].name);
        const size_t known = begun_tests.keys.count;
        harness->node = bench;
        if (continues && has_all_figures &&
            ends_with(json_string(bench, "name"), arena_printf(arena, " - %s", unit)))
            continue;
        if (intern(arena, &begun_tests, name) < known && is_repeated)
            harness->test = name;
        else if (!continues)
            begin_variant_test(harness, &variants.items[i]);
        has_all_figures = strchr(unit, '\t') != NULL;
        if (!read_go_figures(harness, json_member(bench, "value"), unit))
            return false;
    }
    return true;
}

/* Stores the benches as Google Benchmark's rows, as they include repetitions and statistics. A failure and a
 * skip both have no iterations and a time of 0, so both count as skipped. */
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
            (struct google_value){metric_for_bench(arena, bench, NULL), number, GOOGLE_TIME};
    }
    return google_store_rows(harness, &rows);
}

static bool read_bench(struct reader *reader, const cJSON *bench)
{
    struct harness *harness = &reader->harness;
    const struct metric_spec metric = metric_for_bench(harness->sink->arena, bench, reader->tool);
    const struct variant variant = variant_for_bench(reader, bench);
    const cJSON *value = json_member(bench, "value");
    harness->node = bench;
    begin_variant_test(harness, &variant);
    return value && !cJSON_IsNull(value) ? harness_add_samples(harness, &metric, value)
                                         : harness_add_sample(harness, &metric, NAN);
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

/* Checks the results of one run, and learns which labels tell results of one name apart. */
static bool check_and_learn_labels(struct reader *reader, const cJSON *benches, const char *tool)
{
    const struct harness *harness = &reader->harness;
    for (const cJSON *bench = benches->child; bench; bench = bench->next)
        if (!is_bench(bench))
            return harness_fail_expected(harness, bench, "a \"name\", a \"unit\" and a \"value\"");
    struct arena scratch = {0};
    VEC(struct extra_row) rows = {0};
    for (const cJSON *bench = benches->child; bench; bench = bench->next)
        *PUSH(&scratch, &rows) = extra_row_for_bench(&scratch, bench, tool);
    extra_keys_learn(&reader->keys, harness->sink->arena, rows.items, rows.count);
    arena_release(&scratch);
    return true;
}

static bool check_entry_and_learn_labels(struct reader *reader, const cJSON *entry)
{
    const cJSON *benches = json_member(entry, "benches");
    if (!json_string(json_member(entry, "commit"), "id") || !cJSON_IsArray(benches))
        return harness_fail_expected(&reader->harness, entry, "a run with a \"commit\" and \"benches\"");
    return check_and_learn_labels(reader, benches, json_string(entry, "tool"));
}

/* Whether the commit's "timestamp" can place it in the history. After a push, it is the commit's date. For a
 * pull request, it is when the repository was last updated. For other events, whose commits have a committer
 * but no tree, it is the author's date, which a rebase leaves behind; that counts unless it goes back in
 * time. */
static bool has_usable_date(const struct reader *reader, const cJSON *commit)
{
    const char *url = json_string(commit, "url"), *timestamp = json_string(commit, "timestamp");
    int64_t time;
    if (!timestamp || date_parse(timestamp, DATE_ORDER_UNKNOWN, &time) != DATE_OK ||
        (url && strstr(url, "/pull/") && strstr(url, "/commits/")))
        return false;
    return json_member(commit, "tree_id") || !json_member(commit, "committer") ||
           time >= reader->newest_commit_time;
}

static void read_commit(struct reader *reader, const cJSON *commit)
{
    struct harness *harness = &reader->harness;
    harness_state_commit(harness, COMMIT_HASH, json_member(commit, "id"));
    harness_state_commit(harness, COMMIT_SUBJECT, json_member(commit, "message"));
    harness_state_commit(harness, COMMIT_URL, json_member(commit, "url"));
    if (!has_usable_date(reader, commit))
        return;
    harness_state_commit(harness, COMMIT_DATE, json_member(commit, "timestamp"));
    reader->newest_commit_time = MAX(reader->newest_commit_time, harness->run->commit->time);
}

static bool read_entry(struct reader *reader, const char *suite, const cJSON *entry)
{
    struct harness *harness = &reader->harness;
    double date;
    reader->tool = json_string(entry, "tool");
    harness->run = sink_add_run(harness->sink, suite, json_string(json_member(entry, "commit"), "id"));
    if (json_number(json_member(entry, "date"), &date) && date >= 0 && date <= MAX_DATE_MS)
        harness->run->time = (int64_t)(date / 1000);
    sink_add_parameter(harness->sink, harness->run, SCOPE_MACHINE, "tool", reader->tool);
    read_commit(reader, json_member(entry, "commit"));
    return read_benches(reader, json_member(entry, "benches"));
}

/* Reads each entry as a run. Learns all labels first, so that a test has one name throughout its history. */
static bool read_suite(const struct harness *harness, const cJSON *suite)
{
    struct reader reader = {.harness = *harness};
    if (!cJSON_IsArray(suite))
        return harness_fail_expected(harness, suite, "a list of runs");
    for (const cJSON *entry = suite->child; entry; entry = entry->next)
        if (!check_entry_and_learn_labels(&reader, entry))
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
        reader.harness.run = sink_add_run(harness->sink, NULL, NULL);
        return check_and_learn_labels(&reader, root, NULL) && read_benches(&reader, root);
    }
    if (!cJSON_IsObject(suites))
        return harness_fail_expected(harness, root, "a history with \"entries\", or a list of results");
    for (const cJSON *suite = suites->child; suite; suite = suite->next)
        if (!read_suite(harness, suite))
            return false;
    return true;
}

static bool read_documents(struct source *source, struct sink *sink, struct diag *diag)
{
    struct harness harness = {source, sink, .diag = diag};
    const char *rest = skip_blanks(source->text), *start = find_assigned_value(rest), *skipped = NULL;
    start = start ? start : json_find_start(rest);
    for (start = start ? start : rest; start;) {
        if (!skipped && start != rest && !starts_with(rest, JS_VARIABLE))
            skipped = rest;
        if (!json_parse(source, start, diag) || !read_document(&harness, source->json))
            return false;
        rest = source->json_end + strspn(source->json_end, BLANKS ";");
        if (*rest && strchr(",}]\"", *rest))
            return FAIL(diag, source_locate(source, rest),
                        "the JSON is closed, yet it goes on; is there a bracket too many?");
        start = starts_with(rest, JS_VARIABLE) ? find_assigned_value(rest) : json_find_start(rest);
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
