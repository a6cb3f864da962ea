/* Google Benchmark's --benchmark_format=csv, with the context that it prints ahead of the header. */
#include <math.h>
#include <string.h>

#include "src/import/csv/record.h"
#include "src/import/csv/summary_rows.h"
#include "src/import/csv/value.h"
#include "src/import/harnesses/google/rows.h"
#include "src/import/harnesses/records.h"
#include "src/import/text/ci_log.h"

#define SEPARATORS ",;\t"

/* The columns of every file, as they are written. Counters follow. */
enum column {
    NAME,
    ITERATIONS,
    REAL_TIME,
    CPU_TIME,
    TIME_UNIT,
    BYTE_RATE,
    ITEM_RATE,
    LABEL,
    ERROR_OCCURRED,
    ERROR_MESSAGE,
    COUNTER
};
static const char *const titles[COUNTER] = {
    "name",           "iterations",       "real_time",        "cpu_time",
    "time_unit",      "bytes_per_second", "items_per_second", "label",
    "error_occurred", "error_message"};

struct heading {
    enum column column;
    const char *title;
};

struct reader {
    struct harness harness;
    struct splitter splitter;
    VEC(struct heading) headings;
    int32_t field_indexes[COUNTER]; /* by column; -1 for one that the file lacks */
    struct google_rows rows;
    struct row_totals times; /* the real times of `rows`, as written */
    bool has_skipped_text;
};

/* Whether `text` is `title` in any letter case and with spaces for underscores, as in "Real Time". */
static bool is_title(const char *text, size_t length, const char *title)
{
    for (size_t i = 0; i < length; i++)
        if (title[i] == '_' ? text[i] != '_' && text[i] != ' ' : (text[i] | ' ') != title[i])
            return false;
    return !title[length];
}

/* The built-in column with this title, ignoring quotes and spaces around it; COUNTER for any other title. */
static enum column column_titled(const char *text, size_t length)
{
    for (; length && strchr("\" ", *text); length--)
        text++;
    while (length && strchr("\" ", text[length - 1]))
        length--;
    enum column column = NAME;
    while (column < COUNTER && !is_title(text, length, titles[column]))
        column++;
    return column;
}

struct header {
    char separator;     /* 0 if the line is no header */
    bool is_rearranged; /* the first six titles are not in their usual places */
};

/* Tests whether a line is a header: it starts with the first six titles, or else has all ten. A spreadsheet
 * may have changed the separator, added quotes, or moved columns. */
static struct header parse_header(const char *line)
{
    const char separator = line[strcspn(line, SEPARATORS "\r\n")];
    uint32_t seen_columns = 0; /* a bit for each */
    for (size_t index = 0, in_order = 0; separator && strchr(SEPARATORS, separator); index++) {
        const size_t length = strcspn(line, (const char[]){separator, '\r', '\n', '\0'});
        const enum column column = column_titled(line, length);
        seen_columns |= column < COUNTER ? 1U << column : 0;
        in_order += column == index && in_order == index;
        if (in_order > BYTE_RATE || seen_columns == (1U << COUNTER) - 1)
            return (struct header){separator, in_order <= BYTE_RATE};
        if (line[length] != separator)
            break;
        line += length + 1;
    }
    return (struct header){0};
}

/* Whether someone has added a column that labels the rows: one with a title such as "commit", or with text in
 * its first row. The file is then an ordinary table. */
static bool has_label_column(const struct source *source, struct arena *arena, const char *header)
{
    struct splitter splitter = splitter_start(source, arena, parse_header(header).separator);
    struct diag unused;
    splitter.next = header;
    if (splitter_next(&splitter, &unused) != SPLIT_RECORD)
        return false;
    VEC(int32_t) others = {0};
    for (size_t i = 0; i < splitter.fields.count; i++) {
        const char *title = splitter.fields.items[i].text;
        if (is_revision_key(title) || is_one_of(title, "order|run|build|version|date|timestamp|machine|host"))
            return true;
        if (column_titled(title, strlen(title)) == COUNTER)
            *PUSH(arena, &others) = (int32_t)i;
    }
    const bool has_row = splitter_next(&splitter, &unused) == SPLIT_RECORD;
    for (size_t i = 0; has_row && i < others.count; i++) {
        const char *text = splitter_field(&splitter, others.items[i]).text;
        if (*text && !looks_numeric(arena, text) && !is_one_of(text, "nan|-nan|inf|-inf"))
            return true;
    }
    return false;
}

static const char *find_header(const char *text)
{
    for (const char *line = text; *line; line = next_line(line))
        if (parse_header(line).separator)
            return line;
    return NULL;
}

static bool recognise(const struct source *source)
{
    if (!strstr(source->text, "terations") &&
        !strstr(source->text, "TERATIONS")) /* quicker than strcasestr */
        return false;
    struct arena arena = {0};
    const struct source plain = ci_log_strip(source, &arena);
    const char *header = find_header(plain.text);
    const bool found =
        header && !(parse_header(header).is_rearranged && has_label_column(&plain, &arena, header));
    arena_release(&arena);
    return found;
}

/* A copy of the line without the quotes and empty fields that a spreadsheet adds. */
static char *strip_csv_line(struct arena *arena, const char *line)
{
    line += *line == '"';
    size_t length = strcspn(line, "\r\n");
    while (length && strchr("\",;\t ", line[length - 1]))
        length--;
    return arena_copy_part(arena, line, length);
}

static void read_context(struct harness *harness, const char *header)
{
    struct google_context context = {0};
    for (harness->at = harness->source->text; harness->at < header; harness->at = next_line(harness->at))
        google_read_context_line(harness, &context, strip_csv_line(harness->sink->arena, harness->at));
}

/* Parses a field; an empty one gives NAN. With ";" between fields, a comma becomes a decimal point. */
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

static struct field get_field(const struct reader *reader, enum column column)
{
    return splitter_field(&reader->splitter, reader->field_indexes[column]);
}

static bool read_values(const struct reader *reader, struct google_row *row)
{
    struct arena *arena = reader->harness.sink->arena;
    const struct field *fields = reader->splitter.fields.items;
    const char *unit = arena_copy(arena, get_field(reader, TIME_UNIT).text);
    for (size_t i = 0; i < reader->headings.count; i++) {
        const enum column column = reader->headings.items[i].column;
        double number;
        if (column < REAL_TIME || column == TIME_UNIT || (column >= LABEL && column <= ERROR_MESSAGE) ||
            !*fields[i].text || !*reader->headings.items[i].title)
            continue;
        if (!read_number(reader, fields[i], &number))
            return false;
        google_add_value(arena, row, reader->headings.items[i].title, unit, number);
    }
    return true;
}

static double read_real_time(const struct reader *reader)
{
    double time;
    return read_number(reader, get_field(reader, REAL_TIME), &time) ? time : NAN;
}

/* Whether someone has added the row to sum up the others. A benchmark may be called "sum" too, but its row
 * has an error flag, repeats the name above, or is complete and either quoted or not the others' sum. */
static bool is_summary_row(const struct reader *reader)
{
    const struct field name = get_field(reader, NAME);
    const char *iterations = get_field(reader, ITERATIONS).text;
    if (!is_summary_word(name.text) || *get_field(reader, ERROR_OCCURRED).text ||
        (reader->rows.count && text_equal(reader->rows.items[reader->rows.count - 1].name, name.text)))
        return false;
    const bool is_complete = *iterations && !iterations[strspn(iterations, DIGITS)] &&
                             *get_field(reader, REAL_TIME).text && *get_field(reader, CPU_TIME).text &&
                             *get_field(reader, TIME_UNIT).text;
    if (*name.at == '"') /* as Google Benchmark writes every name */
        return !is_complete && reader->splitter.fields.count == reader->headings.count;
    return !is_complete || row_totals_match(&reader->times, name.text, read_real_time(reader));
}

static bool read_row(struct reader *reader)
{
    struct arena *arena = reader->harness.sink->arena;
    const char *error = get_field(reader, ERROR_OCCURRED).text;
    struct google_row *row = PUSH(arena, &reader->rows);
    row->name = arena_copy(arena, get_field(reader, NAME).text);
    row->at = reader->splitter.fields.items[0].at;
    if (is_one_of(error, "true|false") && !*get_field(reader, REAL_TIME).text) {
        row->status = is_one_of(error, "true") ? STATUS_FAIL : STATUS_SKIP;
        return true;
    }
    if (reader->splitter.fields.count != reader->headings.count)
        return FAIL(reader->harness.diag, source_locate(reader->harness.source, row->at),
                    "this row has %zu fields and the header %zu; was it cut off, or did a benchmark print?",
                    reader->splitter.fields.count, reader->headings.count);
    row_totals_add(&reader->times, read_real_time(reader));
    return read_number(reader, get_field(reader, ITERATIONS), &row->iterations) && read_values(reader, row);
}

/* Maps the current record's fields to columns. A built-in title that occurs again is a counter's. */
static void read_header(struct reader *reader)
{
    struct arena *arena = reader->harness.sink->arena;
    reader->headings.count = 0;
    for (enum column column = NAME; column < COUNTER; column++)
        reader->field_indexes[column] = -1;
    for (size_t i = 0; i < reader->splitter.fields.count; i++) {
        const char *text = reader->splitter.fields.items[i].text;
        const enum column column = column_titled(text, strlen(text));
        const bool is_counter = column == COUNTER || reader->field_indexes[column] >= 0;
        if (!is_counter)
            reader->field_indexes[column] = (int32_t)i;
        *PUSH(arena, &reader->headings) = is_counter ? (struct heading){COUNTER, arena_copy(arena, text)}
                                                     : (struct heading){column, titles[column]};
    }
}

static bool read_header_or_row(struct reader *reader)
{
    struct sink *sink = reader->harness.sink;
    const char *start = reader->splitter.fields.items[0].at;
    if (parse_header(start).separator) {
        read_header(reader);
        return true;
    }
    if (is_summary_row(reader)) {
        SINK_NOTICE(sink, source_locate(reader->harness.source, start),
                    "skipped a row that sums up other rows");
        return true;
    }
    if (*start == '"' || reader->splitter.fields.count > TIME_UNIT)
        return read_row(reader);
    if (!reader->has_skipped_text)
        SINK_NOTICE(sink, source_locate(reader->harness.source, start),
                    "skipped text that is not part of the table");
    reader->has_skipped_text = true;
    return true;
}

static bool read_csv(const struct source *source, struct sink *sink, struct diag *diag)
{
    const struct source plain = ci_log_strip(source, sink->arena);
    const char *header = find_header(plain.text);
    if (!header)
        return FAIL(diag, source_locate(source, source->text),
                    "expected a header that starts name,iterations,real_time");
    struct reader reader = {
        .harness = {&plain, sink, diag, .run = sink_add_run(sink, NULL, NULL)},
        .splitter = splitter_start(&plain, sink->arena, parse_header(header).separator),
    };
    read_context(&reader.harness, header);
    reader.splitter.next = header;
    for (enum split split; (split = splitter_next(&reader.splitter, diag)) != SPLIT_END;)
        if (split == SPLIT_FAILED || !read_header_or_row(&reader))
            return false;
    if (reader.rows.count && is_digit(plain.text[plain.length - 1]))
        SINK_NOTICE(sink, source_locate(&plain, plain.text + plain.length),
                    "the last line has no end, so its last number may be cut off");
    return google_store_rows(&reader.harness, &reader.rows);
}

const struct format google_benchmark_csv_format = {
    .name = "google-benchmark-csv",
    .summary = "Google Benchmark's CSV",
    .recognise = recognise,
    .read = read_csv,
};
