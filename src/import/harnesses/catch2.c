/* Catch2's --reporter xml, of versions 2 and 3. Its console and JSON reporters are recognised only to name
 * the reporter to use. */
#include <expat.h>
#include <math.h>
#include <string.h>

#include "src/import/harnesses/harness.h"
#include "src/import/text/ci_log.h"
#include "src/import/text/limits.h"

static const struct metric_spec mean_time = {"time", "ns", BETTER_LOWER, MEASURED, IMPORTANCE_HEADLINE};

struct reader {
    struct harness harness;
    XML_Parser parser;
    const char *start, *end; /* of the root element; `end` is NULL until that is closed */
    size_t depth;            /* how many elements are open */
    bool has_failed;         /* reading failed, and the error is set */
    bool has_crashed;        /* the program ended early, so its later test cases never ran */

    struct texts path;                 /* the names of the test case and of its open sections */
    struct texts case_tests;           /* the benchmarks of the open test case so far */
    double sample_count, mean, stddev; /* of the open benchmark */
};

static const char *find_root_element(const char *text)
{
    for (const char *at = text; (at = strstr(at, "<Catch")); at++)
        if (starts_with(at, "<Catch2TestRun") || starts_with(at, "<Catch ") || starts_with(at, "<Catch>"))
            return at;
    return NULL;
}

static bool recognise(const struct source *source)
{
    const char *root = find_root_element(source->text);
    return root && (strstr(root, "<BenchmarkResults") || strstr(root, "<OverallResult success=\"false\"") ||
                    strstr(root, "<Skip"));
}

/* "" if the element has no such attribute. */
static const char *attribute_value(const char **attributes, const char *key)
{
    for (; *attributes; attributes += 2)
        if (text_equal(attributes[0], key))
            return attributes[1];
    return "";
}

static bool read_number(const struct reader *reader, const char *text, double *number)
{
    return number_parse(text, number) ||
           HARNESS_FAIL(&reader->harness, "expected a number, found \"%.60s\"", text);
}

/* Begins the test "CASE/SECTION/NAME", and resets the open benchmark's figures. Fails on too long a name. */
static bool begin_benchmark(struct reader *reader, const char **attributes)
{
    struct arena *arena = reader->harness.sink->arena;
    *PUSH(arena, &reader->path) = attribute_value(attributes, "name");
    const char *name = texts_join(arena, &reader->path, "/");
    reader->path.count--;
    if (strlen(name) > MAX_NAME_BYTES)
        return HARNESS_FAIL(&reader->harness, "the name \"%.40s...\" is longer than the limit of %d bytes",
                            name, MAX_NAME_BYTES);
    harness_begin_test(&reader->harness, name);
    *PUSH(arena, &reader->case_tests) = reader->harness.test;
    reader->mean = reader->stddev = NAN;
    if (!number_parse(attribute_value(attributes, "samples"), &reader->sample_count))
        reader->sample_count = 0;
    return true;
}

static void add_status_to_test(const struct reader *reader, const char *test, enum status status)
{
    struct harness harness = reader->harness;
    harness.test = test;
    harness_add_status(&harness, &mean_time, status);
}

/* The test name that stands for all benchmarks below the first `depth` names of the path. */
static const char *group_name(const struct reader *reader, size_t depth)
{
    struct arena scratch = {0};
    const char *path = texts_join(&scratch, &(struct texts){reader->path.items, depth, depth}, "/");
    const char *name = arena_printf(reader->harness.sink->arena, "%.*s/*", MAX_NAME_BYTES, path);
    arena_release(&scratch);
    return name;
}

/* Fails the open test case's benchmarks, as their times are those of wrong answers. Also fails the case as a
 * group, for the benchmarks that it did not reach. */
static void fail_test_case(struct reader *reader)
{
    for (; reader->case_tests.count; reader->case_tests.count--)
        add_status_to_test(reader, reader->case_tests.items[reader->case_tests.count - 1], STATUS_FAIL);
    if (reader->path.count)
        add_status_to_test(reader, group_name(reader, 1), STATUS_FAIL);
}

/* Whether a <standardDeviation> was worked out. --benchmark-no-analysis writes it, and its "ci", as 0. */
static bool is_analysed(const char **attributes)
{
    double confidence;
    return !number_parse(attribute_value(attributes, "ci"), &confidence) || confidence != 0;
}

static bool handle_element_start(struct reader *reader, const char *name, const char **attributes)
{
    struct harness *harness = &reader->harness;
    if (reader->depth > MAX_NESTING_DEPTH)
        return fail_too_deep(harness_locate(harness), harness->diag);
    if (text_equal(name, "BenchmarkResults"))
        return begin_benchmark(reader, attributes);
    if (harness->test && text_equal(name, "mean"))
        return read_number(reader, attribute_value(attributes, "value"), &reader->mean);
    if (harness->test && text_equal(name, "standardDeviation") && is_analysed(attributes))
        return read_number(reader, attribute_value(attributes, "value"), &reader->stddev);
    if (harness->test && is_one_of(name, "failed|Exception|FatalErrorCondition")) {
        harness_add_status(harness, &mean_time, STATUS_FAIL);
        harness->test = NULL;
    }
    if (text_equal(name, "Skip") && reader->path.count)
        add_status_to_test(reader, group_name(reader, reader->path.count), STATUS_SKIP);
    if (text_equal(name, "FatalErrorCondition"))
        reader->has_crashed = true;
    if (text_equal(name, "TestCase"))
        reader->case_tests.count = 0;
    if (is_one_of(name, "TestCase|Section"))
        *PUSH(harness->sink->arena, &reader->path) =
            arena_copy(harness->sink->arena, attribute_value(attributes, "name"));
    if (text_equal(name, "OverallResult") && text_equal(attribute_value(attributes, "success"), "false"))
        fail_test_case(reader);
    if (text_equal(name, "Catch2TestRun") && *attribute_value(attributes, "catch2-version"))
        sink_add_parameter(harness->sink, harness->run, SCOPE_RUN, "catch2-version",
                           attribute_value(attributes, "catch2-version"));
    return true;
}

/* Leaves a test case or section, or stores the summary of the benchmark that ends. */
static bool handle_element_end(struct reader *reader, const char *name)
{
    if (is_one_of(name, "TestCase|Section"))
        reader->path.count--;
    if (!reader->harness.test || !text_equal(name, "BenchmarkResults"))
        return true;
    const bool ok = harness_add_summary(&reader->harness, &mean_time, STATISTIC_MEAN, reader->mean,
                                        reader->sample_count, reader->stddev);
    reader->harness.test = NULL;
    return ok;
}

static const char *parser_position(const struct reader *reader)
{
    return reader->start + MAX(XML_GetCurrentByteIndex(reader->parser), 0);
}

static void on_start_tag(void *data, const char *name, const char **attributes)
{
    struct reader *reader = data;
    reader->harness.at = parser_position(reader);
    reader->depth++;
    if ((reader->has_failed = !handle_element_start(reader, name, attributes)))
        XML_StopParser(reader->parser, XML_FALSE);
}

static void on_end_tag(void *data, const char *name)
{
    struct reader *reader = data;
    reader->has_failed = reader->has_failed || !handle_element_end(reader, name);
    if (!--reader->depth)
        reader->end = parser_position(reader);
    if (reader->has_failed || reader->end)
        XML_StopParser(reader->parser, XML_FALSE);
}

/* Whether the XML stops where Catch2 leaves it when a test case ends the program: between two elements, or in
 * the tag of a benchmark that is about to start. */
static bool stops_in_test_case(const struct reader *reader)
{
    const char *rest = skip_blanks(parser_position(reader));
    return reader->path.count &&
           (!*rest || (starts_with(rest, "<BenchmarkResults name=") && !strchr(rest, '>')));
}

/* Handles XML without a closing tag. If the program crashed or exited in a test case, records that, fails the
 * case and adds a notice. Otherwise sets an error. */
static bool finish_unclosed_xml(struct reader *reader, const char *end)
{
    const struct location at = source_locate(reader->harness.source, end);
    if (!reader->has_crashed && !stops_in_test_case(reader))
        return FAIL(reader->harness.diag, at, "the XML stops before it is closed; was the file cut off?");
    if (reader->path.count) {
        SINK_NOTICE(reader->harness.sink, at,
                    "the XML stops in the test case \"%.200s\", so that case and the later ones have failed",
                    reader->path.items[0]);
        fail_test_case(reader);
    }
    reader->has_crashed = true;
    reader->end = end;
    return true;
}

/* Reads the document at `reader->start`. Feeds expat in pieces, as it copies them and more may follow. */
static bool parse_document(struct reader *reader)
{
    enum { PIECE_BYTES = 16384 };
    const struct source *source = reader->harness.source;
    const char *at = reader->start, *end = source->text + source->length;
    for (int32_t size; (size = (int32_t)MIN(end - at, PIECE_BYTES)); at += size)
        if (XML_Parse(reader->parser, at, size, at + size == end) != XML_STATUS_OK)
            break;
    if (reader->has_failed || reader->end)
        return !reader->has_failed;
    if (!strstr(parser_position(reader), "</Catch"))
        return finish_unclosed_xml(reader, end);
    return FAIL(reader->harness.diag, source_locate(source, parser_position(reader)), "not valid XML: %s",
                XML_ErrorString(XML_GetErrorCode(reader->parser)));
}

/* Reads each document as a run. Starting at its root element skips a log's lines and entity declarations. */
static bool read_xml(const struct source *source, struct sink *sink, struct diag *diag)
{
    const struct source plain = ci_log_strip(source, sink->arena);
    const char *root = find_root_element(plain.text);
    if (!root)
        return FAIL(diag, source_locate(source, source->text), "expected the output of --reporter xml");
    while (root) {
        struct reader reader = {{&plain, sink, diag, .run = sink_add_run(sink, NULL, NULL)},
                                XML_ParserCreate("UTF-8"),
                                .start = root};
        if (!reader.parser)
            out_of_memory();
        XML_SetUserData(reader.parser, &reader);
        XML_SetElementHandler(reader.parser, on_start_tag, on_end_tag);
        const bool ok = parse_document(&reader);
        XML_ParserFree(reader.parser);
        if (!ok)
            return false;
        if (reader.has_crashed)
            add_status_to_test(&reader, "*", STATUS_FAIL);
        root = find_root_element(reader.end);
    }
    return true;
}

const struct format catch2_format = {
    .name = "catch2",
    .summary = "Catch2's --reporter xml",
    .recognise = recognise,
    .read = read_xml,
};

static const char *find_console_header(const char *text)
{
    for (const char *at = text; (at = strstr(at, "benchmark name ")); at++) {
        const char *next = at + strlen("benchmark name");
        if (starts_with(next + strspn(next, " "), "samples  "))
            return at;
    }
    return NULL;
}

static bool recognise_console(const struct source *source)
{
    return find_console_header(source->text) && strstr(source->text, "low mean");
}

static bool refuse_console(const struct source *source, struct sink *sink, struct diag *diag)
{
    (void)sink;
    return FAIL(diag, source_locate(source, find_console_header(source->text)),
                "Catch2's console output wraps names and rounds times; run the tests with "
                "--reporter xml --out results.xml");
}

const struct format catch2_console_format = {
    .name = "catch2-console",
    .recognise = recognise_console,
    .read = refuse_console,
};

/* Whether this is Catch2's JSON, named by the user. In a folder or archive it is a harmless by-product. */
static bool recognise_json(const struct source *source)
{
    return !source->file->is_member && json_member(json_member(source->json, "metadata"), "catch2-version");
}

static bool refuse_json(const struct source *source, struct sink *sink, struct diag *diag)
{
    (void)sink;
    return FAIL(diag, json_locate(source, source->json),
                "Catch2's JSON reporter leaves out the benchmarks' results; run them with --reporter xml "
                "--out FILE");
}

const struct format catch2_json_format = {
    .name = "catch2-json",
    .kind = FORMAT_JSON,
    .recognise = recognise_json,
    .read = refuse_json,
};
