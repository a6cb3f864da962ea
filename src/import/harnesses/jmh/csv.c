/* JMH's -rf csv and -rf scsv. */
#include <math.h>
#include <string.h>

#include "src/import/harnesses/console.h"
#include "src/import/harnesses/jmh/results.h"
#include "src/import/harnesses/records.h"

#define PARAMETER_PREFIX "Param: "

enum column { NAME, MODE, THREADS, SAMPLES, SCORE, ERROR, UNIT, FIRST_PARAMETER };

struct reader {
    struct harness harness;
    struct splitter splitter;
    struct texts keys;     /* of the parameters, from the latest header */
    const char *benchmark; /* the test name of the latest primary row */
};

/* Whether the record has JMH's titles and no others. With a column of someone's own, it is a plain table. */
static bool is_header(const struct splitter *splitter)
{
    static const char *const titles[FIRST_PARAMETER] = {"Benchmark",  "Mode", "Threads", "Samples",
                                                        "Score|Mean", NULL,   "Unit"};
    for (int32_t i = 0; i < FIRST_PARAMETER; i++) {
        const char *text = splitter_field(splitter, i).text;
        if (titles[i] ? !is_one_of(text, titles[i]) : !strstr(text, "Error (99"))
            return false;
    }
    for (size_t i = FIRST_PARAMETER; i < records_field_count(splitter); i++)
        if (!starts_with(splitter->fields.items[i].text, PARAMETER_PREFIX))
            return false;
    return true;
}

static bool recognise(const struct source *source)
{
    return strstr(source->text, "Error (99") && records_have_header(source, "Benchmark", is_header);
}

static void read_header(struct reader *reader)
{
    struct arena *arena = reader->harness.sink->arena;
    reader->keys.count = 0;
    for (size_t i = FIRST_PARAMETER; i < records_field_count(&reader->splitter); i++)
        *PUSH(arena, &reader->keys) =
            arena_copy(arena, reader->splitter.fields.items[i].text + strlen(PARAMETER_PREFIX));
}

static bool read_score(struct reader *reader, struct jmh_score *score)
{
    const struct field *fields = reader->splitter.fields.items;
    *score = (struct jmh_score){.error = NAN, .unit = fields[UNIT].text};
    return records_read_number(&reader->harness, fields[SAMPLES], &score->count) &&
           records_read_number(&reader->harness, fields[SCORE], &score->value) &&
           (!*fields[ERROR].text || records_read_number(&reader->harness, fields[ERROR], &score->error));
}

/* A row called "BENCHMARK:LABEL" is a secondary metric of the benchmark above it. */
static bool read_row(struct reader *reader)
{
    struct harness *harness = &reader->harness;
    struct arena *arena = harness->sink->arena;
    const struct field *fields = reader->splitter.fields.items;
    struct jmh_score score;
    if (!records_check_field_count(harness, &reader->splitter, FIRST_PARAMETER + reader->keys.count) ||
        !read_score(reader, &score))
        return false;
    char *label = fields[NAME].text;
    struct jmh_benchmark benchmark = {
        .name = strsep(&label, ":"), .mode = lowercase(fields[MODE].text), .threads = fields[THREADS].text};
    if (!*benchmark.name || !jmh_is_mode(benchmark.mode) ||
        (!label && !jmh_is_primary_unit(arena, score.unit)))
        return HARNESS_FAIL(harness,
                            "expected a benchmark with a mode such as avgt and a unit such as ns/op");
    for (size_t i = 0; i < reader->keys.count; i++)
        if (*fields[FIRST_PARAMETER + i].text)
            *PUSH(arena, &benchmark.parameters) = (struct test_parameter){
                .key = reader->keys.items[i], .value = fields[FIRST_PARAMETER + i].text};
    const char *name = jmh_test_name(arena, &benchmark);
    if (!label || !text_equal(name, reader->benchmark))
        jmh_begin_test(harness, &benchmark);
    reader->benchmark = name;
    return jmh_add_summary(harness, benchmark.mode, label, score);
}

static bool read_csv(const struct source *source, struct sink *sink, struct diag *diag)
{
    const struct source plain = ci_log_strip(source, sink->arena);
    struct reader reader = {.harness = {&plain, sink, diag, .run = sink_add_run(sink, NULL, NULL)}};
    if (!records_find_header(&plain, sink->arena, "Benchmark", is_header, &reader.splitter))
        return HARNESS_FAIL(&reader.harness,
                            "expected a header that starts \"Benchmark\",\"Mode\",\"Threads\"");
    for (enum split split; (split = records_next(&reader.harness, &reader.splitter)) != SPLIT_END;) {
        if (split == SPLIT_RECORD && is_header(&reader.splitter))
            read_header(&reader);
        else if (split == SPLIT_FAILED || !read_row(&reader))
            return false;
    }
    return console_finish(&reader.harness, "Sort.run,avgt,1,5,12.5,0.2,ns/op");
}

const struct format jmh_csv_format = {
    .name = "jmh-csv",
    .summary = "JMH's -rf csv or scsv",
    .kind = FORMAT_GENERIC,
    .recognise = recognise,
    .read = read_csv,
};
