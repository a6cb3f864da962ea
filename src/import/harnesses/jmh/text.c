/* JMH's table of results, and the log that ends with it. The log has full names and each iteration's score,
 * so the table adds only what the log lacks. */
#include <string.h>

#include "src/import/harnesses/jmh/table.h"
#include "src/model/names/jmh_name.h"

#define BENCHMARK_HEADING "# Benchmark: "

/* A test that the log has begun. */
struct logged_test {
    const char *name;
    struct interner labels;            /* of its secondary metrics */
    struct logged_test *same_key_test; /* the previous one with the same jmh_name_key(), or NULL */
};

struct reader {
    struct harness harness;
    struct arena *arena;
    struct jmh_header header;               /* the table's; without titles until there is one */
    const char *previous_name;              /* of the latest test, before any renaming */
    struct interner keys;                   /* the jmh_name_key() of each logged test */
    VEC(struct logged_test *) latest_tests; /* numbered like `keys` */

    struct jmh_benchmark benchmark; /* from the log's latest headings */
    struct logged_test *test;       /* NULL until that benchmark has a result */
    bool is_warmup_fork, is_later_fork;
    const char *open_iteration; /* an "Iteration" line whose score has not come yet; or NULL */
    bool follows_score;         /* secondary scores may come next */
};

/* The line without the tag that sbt or Ant puts ahead of a program's output. */
static char *skip_build_tool_tag(char *line)
{
    return starts_with(line, "[info]") || starts_with(line, "[java]") ? trim(line + strlen("[info]")) : line;
}

static bool is_table_header(char *line)
{
    struct arena arena = {0};
    struct jmh_header header;
    const bool found = jmh_parse_header(&arena, skip_build_tool_tag(line), &header);
    arena_release(&arena);
    return found;
}

static bool is_benchmark_heading(char *line)
{
    return starts_with(skip_build_tool_tag(line), BENCHMARK_HEADING);
}

static bool recognise_table(const struct source *source)
{
    return ci_log_has_line(source, "Units Benchmark Mode", is_table_header);
}

static bool recognise_log(const struct source *source)
{
    return strstr(source->text, "# Benchmark mode: ") &&
           ci_log_has_line(source, "Benchmark:", is_benchmark_heading);
}

static void close_iteration(struct reader *reader)
{
    struct harness at_iteration = reader->harness;
    at_iteration.at = reader->open_iteration;
    if (reader->open_iteration)
        console_notice_damaged(&at_iteration);
    reader->open_iteration = NULL;
}

static void read_benchmark(struct reader *reader, char *text)
{
    close_iteration(reader);
    reader->benchmark.name = trim(text);
    reader->benchmark.parameters.count = 0;
    reader->test = NULL;
}

static void read_mode(struct reader *reader, char *text)
{
    static const char *const modes[][2] = {
        {"Throughput", "thrpt"}, {"Average", "avgt"}, {"Sampling", "sample"}, {"Single", "ss"}};
    const char *word = strsep(&text, ", ");
    reader->benchmark.mode = NULL;
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (text_equal(word, modes[i][0]))
            reader->benchmark.mode = modes[i][1];
}

static void read_threads(struct reader *reader, char *text)
{
    reader->benchmark.threads = strsep(&text, " ");
}

/* Finds the ", " that stands ahead of the next "KEY = "; or NULL. A value may have commas of its own. */
static char *find_next_parameter(char *text)
{
    while ((text = strstr(text, ", ")) && !starts_with(text + 2 + strcspn(text + 2, " ,"), " = "))
        text++;
    return text;
}

/* Reads "size = 10, kind = a)". */
static void read_parameters(struct reader *reader, char *text)
{
    if (ends_with(text, ")"))
        text[strlen(text) - 1] = '\0';
    for (char *sign; text && (sign = strstr(text, " = "));) {
        char *value = sign + strlen(" = "), *end = find_next_parameter(value);
        *sign = '\0';
        *PUSH(reader->arena, &reader->benchmark.parameters) =
            (struct test_parameter){.key = text, .value = value};
        if (end)
            *end = '\0';
        text = end ? end + strlen(", ") : NULL;
    }
}

static void read_fork(struct reader *reader, char *text)
{
    reader->is_warmup_fork = false;
    reader->is_later_fork = is_digit(*text) && !text_equal(strsep(&text, " "), "1");
}

/* Reads "17.0.2, OpenJDK 64-Bit Server VM, 17.0.2+8", where old versions lack the name. */
static void read_vm_version(struct reader *reader, char *text)
{
    const struct harness *harness = &reader->harness;
    const char *jdk = strsep(&text, ","),
               *name = strchr(text ? text : "", ',') ? strsep(&text, ",") + 1 : NULL;
    if (reader->benchmark.name)
        return;
    sink_add_parameter(harness->sink, harness->run, SCOPE_MACHINE, "jdkVersion", jdk);
    sink_add_parameter(harness->sink, harness->run, SCOPE_MACHINE, "vmName", name);
    sink_add_parameter(harness->sink, harness->run, SCOPE_MACHINE, "vmVersion", name ? trim(text) : NULL);
}

/* As in JSON, the parameters of the run are those of its first benchmark. */
static void read_heading(struct reader *reader, char *line)
{
    static const struct {
        const char *prefix;
        void (*read)(struct reader *reader, char *text); /* NULL for a parameter of the run */
        const char *key;
        enum scope scope;
    } headings[] = {
        {BENCHMARK_HEADING, .read = read_benchmark},
        {"# Benchmark mode: ", .read = read_mode},
        {"# Threads: ", .read = read_threads},
        {"# Parameters: (", .read = read_parameters},
        {"# Fork: ", .read = read_fork},
        {"# VM version: JDK ", .read = read_vm_version},
        {"# JMH version: ", NULL, "jmhVersion", SCOPE_MACHINE},
        {"# VM invoker: ", NULL, "jvm", SCOPE_MACHINE},
        {"# VM options: ", NULL, "jvmArgs", SCOPE_RUN},
    };
    reader->is_warmup_fork |= starts_with(line, "# Warmup Fork: ");
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        if (!starts_with(line, headings[i].prefix))
            continue;
        char *text = line + strlen(headings[i].prefix);
        if (headings[i].read)
            headings[i].read(reader, text);
        else if (!reader->benchmark.name)
            sink_add_parameter(reader->harness.sink, reader->harness.run, headings[i].scope, headings[i].key,
                               text);
        return;
    }
}

/* Makes the headings' benchmark the current test. Old versions repeat the headings for each fork. */
static void select_logged_test(struct reader *reader)
{
    if (!reader->test) {
        const char *name = jmh_test_name(reader->arena, &reader->benchmark);
        const uint32_t number = intern(reader->arena, &reader->keys, jmh_name_key(reader->arena, name));
        if (number == reader->latest_tests.count)
            *PUSH(reader->arena, &reader->latest_tests) = NULL;
        struct logged_test **latest = &reader->latest_tests.items[number];
        if (!*latest || !reader->is_later_fork || !text_equal(name, reader->previous_name)) {
            jmh_begin_test(&reader->harness, &reader->benchmark);
            struct logged_test *test = NEW(reader->arena, struct logged_test, 1);
            *test = (struct logged_test){.name = reader->harness.test, .same_key_test = *latest};
            *latest = test;
        }
        reader->previous_name = name;
        reader->test = *latest;
    }
    reader->harness.test = reader->test->name;
}

/* Reads the score of the open iteration, unless `text` is something that the benchmark has printed. */
static bool read_primary_score(struct reader *reader, const char *text)
{
    struct jmh_score score;
    if (!jmh_parse_score(reader->arena, text, &score) || score.count != 0 || !strchr(score.unit, '/') ||
        !jmh_is_primary_unit(reader->arena, score.unit))
        return true;
    reader->open_iteration = NULL;
    reader->follows_score = true;
    select_logged_test(reader);
    return jmh_add_iteration(&reader->harness, NULL, score);
}

/* Reads "gc.alloc.rate: 12.5 MB/sec". Profilers that have only text to show print no score here. */
static bool read_secondary_score(struct reader *reader, char *line)
{
    char *colon = strstr(line, ": ");
    struct jmh_score score;
    reader->follows_score = colon != NULL;
    if (!colon)
        return true;
    if (!jmh_parse_score(reader->arena, colon + 1, &score)) {
        if (is_digit(*skip_blanks(colon + 1)))
            console_notice_damaged(&reader->harness);
        return true;
    }
    *colon = '\0';
    intern(reader->arena, &reader->test->labels, jmh_clean_label(line));
    return jmh_add_iteration(&reader->harness, line, score);
}

static void add_failure(struct reader *reader)
{
    const struct metric_spec metric =
        jmh_metric(reader->arena, NULL, text_equal(reader->benchmark.mode, "thrpt") ? "ops/s" : "s/op");
    reader->open_iteration = NULL;
    select_logged_test(reader);
    harness_add_status(&reader->harness, &metric, STATUS_FAIL);
}

/* The latest test of the log that the table may call `name`; or NULL. */
static const struct logged_test *find_logged_test(const struct reader *reader, const char *name)
{
    const int64_t number = intern_find(&reader->keys, jmh_name_key(reader->arena, name));
    const struct logged_test *test = number < 0 ? NULL : reader->latest_tests.items[number];
    while (test && !jmh_packages_agree(test->name, name))
        test = test->same_key_test;
    return test;
}

static bool read_table_line(struct reader *reader, const char *line)
{
    struct jmh_row row;
    const enum jmh_line kind = jmh_parse_row(reader->arena, &reader->header, line, &row);
    if (kind == JMH_DAMAGED_ROW)
        console_notice_damaged(&reader->harness);
    if (kind != JMH_ROW)
        return true;
    const char *name = jmh_test_name(reader->arena, &row.benchmark);
    const struct logged_test *logged = find_logged_test(reader, name);
    if (logged && (!row.label || intern_find(&logged->labels, row.label) >= 0))
        return true;
    if (logged)
        reader->harness.test = logged->name;
    else if (!row.label || !text_equal(name, reader->previous_name))
        jmh_begin_test(&reader->harness, &row.benchmark);
    reader->previous_name = name;
    return jmh_add_summary(&reader->harness, row.benchmark.mode, row.label, row.score);
}

static bool read_line(struct reader *reader, char *line)
{
    const bool followed_score = reader->follows_score, is_in_log = reader->benchmark.name != NULL;
    reader->follows_score = false;
    if (jmh_parse_header(reader->arena, line, &reader->header))
        return true;
    if (is_in_log && (ends_with(line, "<failure>") || strstr(line, "<forked VM failed"))) {
        add_failure(reader);
        return true;
    }
    if (*line == '#') {
        if (starts_with(line, BENCHMARK_HEADING))
            reader->header.titles.count = 0;
        read_heading(reader, line);
        return true;
    }
    const char *colon = starts_with(line, "Iteration ") ? line + strspn(line, "Iteration " DIGITS) : "";
    if (is_in_log && *colon == ':' && !reader->is_warmup_fork) {
        close_iteration(reader);
        reader->open_iteration = reader->harness.at;
        return read_primary_score(reader, colon + 1);
    }
    if (followed_score)
        return read_secondary_score(reader, line);
    if (reader->header.titles.count)
        return read_table_line(reader, line);
    return !reader->open_iteration || read_primary_score(reader, line);
}

static bool read_text(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct reader reader = {.harness = {source, sink, diag, .run = sink_add_run(sink, NULL, NULL)},
                            .arena = sink->arena};
    for (const char *at = source->text; *at; at = next_line(at)) {
        reader.harness.at = at;
        if (!read_line(&reader, skip_build_tool_tag(ci_log_line(sink->arena, at).text)))
            return false;
    }
    close_iteration(&reader);
    return console_finish(&reader.harness, "Sort.run avgt 5 12.500 \u00b1 0.200 ns/op");
}

const struct format jmh_log_format = {
    .name = "jmh-log",
    .summary = "JMH's console output",
    .kind = FORMAT_GENERIC,
    .recognise = recognise_log,
    .read = read_text,
};

const struct format jmh_text_format = {
    .name = "jmh-text",
    .summary = "JMH's table of results, or -rf text",
    .kind = FORMAT_GENERIC,
    .recognise = recognise_table,
    .read = read_text,
};
