/* The output of `go test -bench`, as text or from -json: its results, sorted into runs. */
#include <string.h>

#include "src/import/harnesses/go/log.h"
#include "src/import/text/ci_log.h"
#include "src/model/names/go_name.h"

/* Consecutive results of the log, with the configuration of the last. */
struct result_range {
    size_t first, end;
    const struct go_configuration *configuration;
};

struct reader {
    struct harness harness;
    struct arena *arena;
    struct go_log log;
    size_t key_count;         /* of the log's keys, up to GO_MAX_KEYS */
    const char *procs_suffix; /* the "-8" (GOMAXPROCS) that all passed results' names end in, or "" */
    VEC(struct result_range) runs;
    bool differs[GO_MAX_KEYS]; /* by key: whether its value differs between the runs */
    struct interner units;
    VEC(struct metric_spec) metrics; /* one for each unit */
};

static bool recognise(const struct source *source)
{
    const char *text = source->text;
    if (!strstr(text, "Benchmark") && !strstr(text, " failed]") && !strstr(text, "exit status ") &&
        !strstr(text, "\"FailedBuild\""))
        return false;
    struct arena arena = {0};
    const struct source plain = ci_log_strip(source, &arena);
    const struct go_lines lines = go_split_lines(&plain, &arena);
    const bool found = go_parse_log(&lines, &arena).is_go_output;
    arena_release(&arena);
    return found;
}

static const char *common_procs_suffix(const struct go_log *log)
{
    const char *common = NULL;
    for (size_t i = 0; i < log->results.count; i++) {
        const char *suffix = go_name_suffix(log->results.items[i].name);
        if (log->results.items[i].status == STATUS_PASS)
            common = !common || text_equal(common, suffix) ? suffix : "";
    }
    return common ? common : "";
}

/* Returns "PACKAGE.NAME-8". An early failure is printed without the "-8", and gets it to match other runs. */
static const char *test_name(const struct reader *reader, const struct go_result *result)
{
    const bool has_package = result->package && !text_equal(result->package, "command-line-arguments");
    const bool is_complete =
        text_equal(result->name, GO_ALL_TESTS) || ends_with(result->name, reader->procs_suffix);
    return arena_printf(reader->arena, "%.*s%s%s%s", MAX_NAME_BYTES, has_package ? result->package : "",
                        has_package ? "." : "", result->name, is_complete ? "" : reader->procs_suffix);
}

static const char *key_name(const struct reader *reader, size_t key)
{
    return reader->log.keys.keys.items[key].text;
}

/* Whether `next` starts a new run after `run`: it has another machine or revision, or repeats one of `tests`,
 * the run's names. No other key counts, as it may be a test's own output. Adds names of `next` to `tests`. */
static bool starts_run(const struct reader *reader, const struct result_range *run,
                       const struct result_range *next, struct interner *tests)
{
    for (size_t key = 0; key < reader->key_count; key++) {
        const char *before = run->configuration->values[key], *after = next->configuration->values[key];
        if (before && !text_equal(before, after) &&
            (key < GO_MACHINE_KEY_COUNT || is_revision_key(key_name(reader, key))))
            return true;
    }
    const size_t known = tests->keys.count;
    for (size_t i = next->first; i < next->end; i++)
        if (intern(reader->arena, tests, test_name(reader, &reader->log.results.items[i])) < known)
            return true;
    return false;
}

static void find_runs_and_differing_keys(struct reader *reader)
{
    const struct go_result *results = reader->log.results.items;
    struct interner tests = {0};
    for (struct result_range next = {0}; (next.first = next.end) < reader->log.results.count;) {
        next.configuration = results[next.first].configuration;
        while (next.end < reader->log.results.count && results[next.end].configuration == next.configuration)
            next.end++;
        struct result_range *run = reader->runs.count ? &reader->runs.items[reader->runs.count - 1] : NULL;
        if (run && !starts_run(reader, run, &next, &tests)) {
            *run = (struct result_range){run->first, next.end, next.configuration};
            continue;
        }
        *PUSH(reader->arena, &reader->runs) = next;
        tests = (struct interner){0};
        for (size_t i = next.first; i < next.end; i++)
            intern(reader->arena, &tests, test_name(reader, &results[i]));
    }
    for (size_t i = 1; i < reader->runs.count; i++)
        for (size_t key = 0; key < reader->key_count; key++)
            reader->differs[key] |= !text_equal(reader->runs.items[i].configuration->values[key],
                                                reader->runs.items[0].configuration->values[key]);
}

/* Adds a run with the configuration as parameters; a date there replaces `time`. Values that differ between
 * the file's runs name its machine and its order. A revision is the order if it differs or nothing else
 * does. */
static void begin_run(struct reader *reader, const struct go_configuration *configuration, int64_t time)
{
    struct sink *sink = reader->harness.sink;
    struct run *run = reader->harness.run = sink_add_run(sink, NULL, NULL);
    struct texts machine = {0}, order = {0};
    const char *revision = NULL;
    bool is_named_by_revision = false;
    run->time = time;
    for (size_t key = 0; key < reader->key_count; key++) {
        const char *name = key_name(reader, key), *value = configuration->values[key];
        const bool is_machine = key < GO_MACHINE_KEY_COUNT;
        if (!value)
            continue;
        if (is_one_of(name, "date|time|timestamp|runstamp") &&
            date_parse(value, reader->harness.source->options->date_order, &time) == DATE_OK) {
            run->time = time;
            continue;
        }
        sink_add_parameter(sink, run, is_machine ? SCOPE_MACHINE : SCOPE_RUN, name, value);
        if (!revision && is_revision_key(name)) {
            revision = value;
            is_named_by_revision = reader->differs[key];
        } else if (reader->differs[key]) {
            texts_add_once(reader->arena, is_machine ? &machine : &order, value);
        }
    }
    run->machine = texts_join(reader->arena, &machine, " ");
    run->order = is_named_by_revision || !order.count ? revision : texts_join(reader->arena, &order, " ");
}

static bool unit_has_metadata(const struct reader *reader, const char *unit, const char *metadata)
{
    return intern_find(&reader->log.unit_metadata, arena_printf(reader->arena, "%s %s", unit, metadata)) >= 0;
}

/* go_metric_for_unit() with the log's metadata applied, worked out once for each unit. */
static struct metric_spec metric_for_unit(struct reader *reader, const char *unit)
{
    const uint32_t number = intern(reader->arena, &reader->units, unit);
    if (number < reader->metrics.count)
        return reader->metrics.items[number];
    struct metric_spec metric = go_metric_for_unit(reader->arena, unit);
    if (unit_has_metadata(reader, unit, "better=higher"))
        metric.better = BETTER_HIGHER;
    if (unit_has_metadata(reader, unit, "better=lower"))
        metric.better = BETTER_LOWER;
    if (unit_has_metadata(reader, unit, "assume=exact"))
        metric.exactness = EXACT;
    if (unit_has_metadata(reader, unit, "assume=nothing"))
        metric.exactness = MEASURED;
    return *PUSH(reader->arena, &reader->metrics) = metric;
}

static void add_name_parameters(struct reader *reader, const char *name)
{
    const char *suffix = go_name_suffix(name);
    for (char *rest = arena_copy_part(reader->arena, name, (size_t)(suffix - name)); rest;) {
        char *value = strsep(&rest, "/"), *key = strsep(&value, "=");
        harness_add_test_parameter(&reader->harness, *key ? key : NULL, value);
    }
}

/* Stores a result's status, figures and name parameters. A rate is minor if the result leads with ns/op. */
static bool read_result(struct reader *reader, const struct go_result *result)
{
    struct harness *harness = &reader->harness;
    const size_t known = harness->sink->batch.tests.keys.count;
    harness->at = result->at;
    harness->test = test_name(reader, result);
    if (result->status != STATUS_PASS) {
        const struct metric_spec time = metric_for_unit(reader, "ns/op");
        harness_add_status(harness, &time, result->status);
    }
    const bool is_timed = result->figure_count && text_equal(result->figures[1], "ns/op");
    for (size_t i = 0; i < result->figure_count; i += 2) {
        struct metric_spec metric = metric_for_unit(reader, result->figures[i + 1]);
        double value;
        if (ends_with(metric.unit, "/s") || ends_with(metric.unit, "/sec"))
            metric.importance = is_timed ? IMPORTANCE_MINOR : IMPORTANCE_NORMAL;
        if (number_parse(result->figures[i], &value) && !harness_add_sample(harness, &metric, value))
            return false;
    }
    if (harness->sink->batch.tests.keys.count > known || reader->runs.count > 1)
        add_name_parameters(reader, result->name);
    return true;
}

/* Adds "METRIC.assume=exact" where the log says so of allocations, to tell that from the same default. */
static void add_exactness_parameters(struct reader *reader)
{
    static const char *const units[] = {"B/op", "allocs/op"};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (unit_has_metadata(reader, units[i], "assume=exact"))
            sink_add_parameter(
                reader->harness.sink, reader->harness.run, SCOPE_RUN,
                arena_printf(reader->arena, "%s.assume", metric_for_unit(reader, units[i]).name), "exact");
}

static bool read_runs(struct reader *reader, int64_t time)
{
    for (size_t i = 0; i < reader->runs.count; i++) {
        const struct result_range *range = &reader->runs.items[i];
        if (i == 1)
            SINK_NOTICE(reader->harness.sink,
                        source_locate(reader->harness.source, reader->log.results.items[range->first].at),
                        "the configuration has changed, so the file holds %zu runs", reader->runs.count);
        begin_run(reader, range->configuration, time);
        add_exactness_parameters(reader);
        for (size_t j = range->first; j < range->end; j++)
            if (!read_result(reader, &reader->log.results.items[j]))
                return false;
    }
    return true;
}

static bool read_go(const struct source *source, struct sink *sink, struct diag *diag)
{
    const struct source plain = ci_log_strip(source, sink->arena);
    const struct go_lines lines = go_split_lines(&plain, sink->arena);
    if (lines.broken_event)
        return FAIL(diag, source_locate(&plain, lines.broken_event),
                    "this event is not valid JSON; was the file cut off?");
    struct reader reader = {
        {&plain, sink, .diag = diag}, sink->arena, .log = go_parse_log(&lines, sink->arena)};
    const struct go_log *log = &reader.log;
    if (!log->results.count)
        return FAIL(diag, source_locate(&plain, log->damaged_count ? log->first_damaged : plain.text),
                    "expected a line such as \"BenchmarkSort-8 1000 52.5 ns/op\"");
    if (log->damaged_count)
        SINK_NOTICE(sink, source_locate(&plain, log->first_damaged),
                    "skipped %zu damaged or unfinished result%s, starting here", log->damaged_count,
                    plural(log->damaged_count));
    reader.key_count = MIN(log->keys.keys.count, GO_MAX_KEYS);
    reader.procs_suffix = common_procs_suffix(log);
    find_runs_and_differing_keys(&reader);
    return read_runs(&reader, lines.time);
}

const struct format go_format = {
    .name = "go",
    .summary = "the output of go test -bench, with or without -json",
    .recognise = recognise,
    .read = read_go,
};
