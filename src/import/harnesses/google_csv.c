/* Google Benchmark's --benchmark_format=csv, with the context that it prints ahead of the header. */
#include <math.h>
#include <string.h>

#include "src/import/csv/record.h"
#include "src/import/format.h"
#include "src/import/harnesses/google_rows.h"
#include "src/import/harnesses/wording.h"
#include "src/import/transcript.h"

/* The columns that every file starts with. Counters follow. */
enum { NAME, ITERATIONS, REAL_TIME, CPU_TIME, TIME_UNIT, LABEL = 7, ERROR_OCCURRED, ERROR_MESSAGE };
static const char *const first_titles[] = {"name",     "iterations", "real_time",
                                           "cpu_time", "time_unit",  "bytes_per_second"};

struct reader {
    struct harness harness;
    struct splitter splitter;
    struct texts titles;
    struct google_rows rows;
    bool has_skipped;
};

/* "Real Time" will do for "real_time". */
static bool starts_with_title(const char *text, const char *title)
{
    for (; *title; text++, title++)
        if (*title == '_' ? *text != '_' && *text != ' ' : (*text | ' ') != *title)
            return false;
    return true;
}

/* The separator if the line is a header, else 0. A spreadsheet may have changed it, or added quotes. */
static char header_separator(const char *line)
{
    char separator = 0;
    for (size_t i = 0; i < COUNT_OF(first_titles); i++) {
        line += strspn(line, "\" ");
        if (!starts_with_title(line, first_titles[i]))
            return 0;
        line += strlen(first_titles[i]);
        line += strspn(line, "\" ");
        separator = *line++;
        if (!separator || !strchr(",;\t", separator))
            return 0;
    }
    return separator;
}

static const char *find_header(const char *text)
{
    for (const char *line = text; *line; line = next_line(line))
        if (header_separator(line))
            return line;
    return NULL;
}

static bool recognise(const struct source *source)
{
    struct arena arena = {0};
    const bool found =
        strcasestr(source->text, "iterations") && find_header(transcript_plain(source, &arena).text);
    arena_release(&arena);
    return found;
}

/* Without the quotes and empty fields that a spreadsheet adds. */
static char *bare_line(struct arena *arena, const char *line)
{
    line += *line == '"';
    size_t length = strcspn(line, "\r\n");
    while (length && strchr("\",;\t ", line[length - 1]))
        length--;
    return arena_copy_part(arena, line, length);
}

/* The date stands alone above "Running PROGRAM", and --benchmark_context adds "key: value" below. */
static void read_context(struct harness *harness, const char *header)
{
    const char *above = NULL;
    bool has_begun = false;
    for (harness->at = harness->source->text; harness->at < header; harness->at = next_line(harness->at)) {
        char *line = bare_line(harness->sink->arena, harness->at);
        char *after_key = line + strcspn(line, ": ");
        if (!has_begun && starts_with(line, "Running ") && above && is_digit(*above)) {
            has_begun = true;
            google_context(harness, "date", above);
            google_context(harness, "executable", line + strlen("Running "));
        } else if (has_begun && starts_with(after_key, ": ")) {
            *after_key = '\0';
            google_context(harness, line, trim(after_key + 1));
        }
        above = line;
    }
}

/* An empty field gives NAN. */
static bool read_number(const struct reader *reader, struct field field, double *number)
{
    char *comma = strchr(field.text, ',');
    if (comma && reader->splitter.separator == ';')
        *comma = '.';
    *number = NAN;
    return !*field.text || number_parse(field.text, number) ||
           FAIL(reader->harness.diag, source_locate(reader->harness.source, field.at),
                "expected a number, found \"%.60s\"", field.text);
}

static bool read_values(const struct reader *reader, struct google_row *row)
{
    struct arena *arena = reader->harness.sink->arena;
    const struct field *fields = reader->splitter.fields.items;
    const char *unit = arena_copy(arena, fields[TIME_UNIT].text);
    for (size_t i = REAL_TIME; i < reader->titles.count; i++) {
        double number;
        if (i == TIME_UNIT || (i >= LABEL && i <= ERROR_MESSAGE) || !*fields[i].text)
            continue;
        if (!read_number(reader, fields[i], &number))
            return false;
        google_add_value(arena, row, reader->titles.items[i], unit, number);
    }
    return true;
}

static bool read_row(struct reader *reader)
{
    struct arena *arena = reader->harness.sink->arena;
    const struct field *fields = reader->splitter.fields.items;
    const char *error = splitter_field(&reader->splitter, ERROR_OCCURRED).text;
    struct google_row *row = PUSH(arena, &reader->rows);
    row->name = arena_copy(arena, fields[NAME].text);
    row->at = fields[NAME].at;
    if (is_one_of(error, "true|false") && !*fields[REAL_TIME].text) {
        row->status = is_one_of(error, "true") ? STATUS_FAIL : STATUS_SKIP;
        return true;
    }
    if (reader->splitter.fields.count != reader->titles.count)
        return FAIL(reader->harness.diag, source_locate(reader->harness.source, row->at),
                    "this row has %zu fields and the header %zu; was it cut off, or did a benchmark print?",
                    reader->splitter.fields.count, reader->titles.count);
    return read_number(reader, fields[ITERATIONS], &row->iterations) && read_values(reader, row);
}

static bool read_record(struct reader *reader)
{
    struct sink *sink = reader->harness.sink;
    const struct field *fields = reader->splitter.fields.items;
    const size_t count = reader->splitter.fields.count;
    if (header_separator(fields[NAME].at)) {
        reader->titles.count = 0;
        for (size_t i = 0; i < count; i++)
            *PUSH(sink->arena, &reader->titles) = i < LABEL ? as_metric_name(sink->arena, fields[i].text)
                                                            : arena_copy(sink->arena, fields[i].text);
        return true;
    }
    if (*fields[NAME].at == '"' || count > TIME_UNIT)
        return read_row(reader);
    if (!reader->has_skipped)
        SINK_NOTICE(sink, source_locate(reader->harness.source, fields[NAME].at),
                    "skipped text that is not part of the table");
    reader->has_skipped = true;
    return true;
}

static bool read_csv(const struct source *source, struct sink *sink, struct diag *diag)
{
    const struct source plain = transcript_plain(source, sink->arena);
    const char *header = find_header(plain.text);
    if (!header)
        return FAIL(diag, source_locate(source, source->text),
                    "expected a header that starts name,iterations,real_time");
    struct reader reader = {
        .harness = {&plain, sink, diag, .run = sink_run(sink, NULL, NULL)},
        .splitter = splitter_start(&plain, sink->arena, header_separator(header)),
    };
    read_context(&reader.harness, header);
    reader.splitter.next = header;
    for (enum split split; (split = splitter_next(&reader.splitter, diag)) != SPLIT_END;)
        if (split == SPLIT_FAILED || !read_record(&reader))
            return false;
    if (reader.rows.count && is_digit(plain.text[plain.length - 1]))
        SINK_NOTICE(sink, source_locate(&plain, plain.text + plain.length),
                    "the last line has no end, so its last number may be cut off");
    return google_read_rows(&reader.harness, &reader.rows);
}

const struct format google_benchmark_csv_format = {
    .name = "google-benchmark-csv",
    .summary = "Google Benchmark's CSV",
    .recognise = recognise,
    .read = read_csv,
};
