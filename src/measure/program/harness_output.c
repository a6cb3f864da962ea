#include "src/measure/program/harness_output.h"

#include "src/import/advice.h"
#include "src/import/csv/load.h"
#include "src/import/text/json.h"

enum { SEARCHED_BYTES = 64 << 10 };

static bool has_column(const struct csv_table *table, const char *words)
{
    FOR_EACH_COLUMN(column, table)
        if (is_one_of(column->title.words, words))
            return true;
    return false;
}

static bool has_measured_column(const struct csv_table *table)
{
    FOR_EACH_COLUMN(column, table)
        if (column->title.topic == TOPIC_MEASURED)
            return true;
    return false;
}

/* Any table may have a column "name", so that title counts only beside values and their units. The header is
 * loaded even if a row is faulty. */
static bool has_header_of_results(const struct source *source)
{
    struct arena arena = {0};
    struct sink sink = {.arena = &arena};
    struct csv_table table = {.source = source, .sink = &sink, .arena = &arena};
    struct diag ignored;
    csv_load(&table, &ignored);
    const bool found =
        has_column(&table, "test|benchmark|test name|benchmark name")
            ? table.labels[LABEL_VALUE] || has_measured_column(&table)
            : table.labels[LABEL_TEST] && table.labels[LABEL_VALUE] && table.labels[LABEL_UNIT];
    arena_release(&arena);
    return found;
}

/* A list of files and their sizes has the form of LNT's text too. */
static bool has_lnt_time(const struct source *source)
{
    static const char *const fields[] = {".exec ", ".execution_time ", ".compile ", ".compile_time "};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (strstr(source->text, fields[i]))
            return true;
    return false;
}

/* The formats that other programs print too. */
static const struct ambiguous_format {
    const char *name;
    bool (*is_clear)(const struct source *source); /* NULL for never */
} ambiguous_formats[] = {
    {"csv", has_header_of_results},
    {"lnt-text", has_lnt_time},
    {"sccache", NULL}, /* ends the log of many a build */
};

bool is_harness_output(const struct format *format, const struct source *source)
{
    for (size_t i = 0; i < COUNT_OF(ambiguous_formats); i++)
        if (text_equal(format->name, ambiguous_formats[i].name))
            return ambiguous_formats[i].is_clear && ambiguous_formats[i].is_clear(source);
    return true;
}

/* Keys that stand near the start of each harness's JSON. */
static const char *const harness_keys[][3] = {
    {"\"context\"", "\"date\""},           /* Google Benchmark */
    {"\"benchmarks\""},                    /* that too, NVBench and pyperf */
    {"\"results\"", "\"command\""},        /* hyperfine */
    {"\"jmhVersion\""},                    /* JMH */
    {"\"machine_info\""},                  /* pytest-benchmark */
    {"\"HostEnvironmentInfo\""},           /* BenchmarkDotNet */
    {"\"format_version\"", "\"machine\""}, /* LNT */
    {"\"__version__\"", "\"elapsed\""},    /* lit */
    {"\"name\"", "\"value\"", "\"unit\""}, /* github-action-benchmark */
};

static bool has_all_keys(const char *text, const char *const keys[3])
{
    for (size_t i = 0; i < 3 && keys[i]; i++)
        if (!memmem(text, strnlen(text, SEARCHED_BYTES), keys[i], strlen(keys[i])))
            return false;
    return true;
}

bool is_broken_harness_json(struct source *source, struct diag *diag)
{
    const char *start = json_find_start(source->text);
    for (size_t i = 0; start && i < COUNT_OF(harness_keys); i++)
        if (has_all_keys(start, harness_keys[i]))
            return !json_parse(source, start, diag);
    return false;
}

bool is_unreadable_harness_output(const struct source *source, struct diag *diag)
{
    return is_report_of_harness(source) && !fail_unrecognised(source, diag);
}
