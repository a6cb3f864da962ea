/* Google Benchmark's console output. */
#include <math.h>
#include <string.h>

#include "src/import/harnesses/console.h"
#include "src/import/harnesses/google/console_counters.h"
#include "src/import/harnesses/google/rows.h"

#define CPU_LINE "Run on ("

struct reader {
    struct harness harness;
    struct arena *arena;
    struct google_context context;
    struct google_rows rows;

    size_t header_count;
    const char *instance;    /* the header's number, which rows have until number_instances() */
    const char *header_unit; /* of "Time(ns)", in versions whose rows have no units; else NULL */
    struct counter_style style;
    bool is_in_table; /* no empty line has come since the last header or row */
};

/* The words of the line if it is a header; else none. */
static struct console_words split_header(struct arena *arena, const char *line)
{
    if (!starts_with(line, "Benchmark") || !strstr(line, "Iterations"))
        return (struct console_words){0};
    const struct console_words words = console_split(arena, line);
    const bool is_header = is_one_of(console_word(&words, 1), "Time|Time(ns)|Time(us)|Time(ms)") &&
                           starts_with(console_word(&words, 2), "CPU") &&
                           text_equal(console_word(&words, 3), "Iterations");
    return is_header ? words : (struct console_words){0};
}

static bool is_header(char *line)
{
    struct arena arena = {0};
    const bool found = split_header(&arena, line).count > 0;
    arena_release(&arena);
    return found;
}

static bool recognise(const struct source *source)
{
    return ci_log_has_line(source, "Iterations Benchmark CPU", is_header);
}

static void read_header(struct reader *reader, const char *line, const struct console_words *words)
{
    const char *bracket = strchr(console_word(words, 1), '(');
    reader->header_unit = bracket ? arena_copy_part(reader->arena, bracket + 1, strlen("ns")) : NULL;
    reader->style.titles = google_parse_counter_titles(reader->arena, line + words->items[3].end);
    reader->instance = arena_printf(reader->arena, "%zu", ++reader->header_count);
    reader->is_in_table = true;
}

/* Old versions print the date after "Run on (8 X 3000 MHz CPU s)", and no name of the program. */
static void read_context_line(struct reader *reader, char *line)
{
    const char *above = reader->context.line_above;
    if (starts_with(line, CPU_LINE)) {
        const char *count = line + strlen(CPU_LINE);
        google_add_context(&reader->harness, "num_cpus",
                           arena_copy_part(reader->arena, count, strspn(count, DIGITS)));
    } else if (above && starts_with(above, CPU_LINE) && is_digit(*line)) {
        google_add_context(&reader->harness, "date", line);
    }
    google_read_context_line(&reader->harness, &reader->context, line);
}

static struct google_row *add_row(struct reader *reader, const char *line, size_t name_length)
{
    struct google_row *row = PUSH(reader->arena, &reader->rows);
    *row = (struct google_row){.name = trim(arena_copy_part(reader->arena, line, name_length)),
                               .instance = reader->instance,
                               .iterations = NAN,
                               .at = reader->harness.at};
    reader->is_in_table = true;
    return row;
}

/* Adds the row if the line is "NAME ERROR OCCURRED: 'TEXT'" or "NAME SKIPPED: 'TEXT'". */
static bool read_status(struct reader *reader, const char *line)
{
    const char *error = strstr(line, " ERROR OCCURRED: '"),
               *end = error ? error : strstr(line, " SKIPPED: '");
    if (end)
        add_row(reader, line, (size_t)(end - line))->status = error ? STATUS_FAIL : STATUS_SKIP;
    return end != NULL;
}

struct times {
    double real, cpu, iterations;
    const char *unit; /* "%" for a statistic such as cv */
    size_t last_word;
};

/* Parses "18.5 ns 18.4 ns 37000000" from word `first` on. */
static bool parse_times(const struct reader *reader, const struct console_words *words, size_t first,
                        struct times *times)
{
    const size_t step = reader->header_unit ? 1 : 2;
    times->unit = reader->header_unit ? reader->header_unit : console_word(words, first + 1);
    times->last_word = first + 2 * step;
    return is_one_of(times->unit, "ns|us|ms|s|%") &&
           (reader->header_unit || text_equal(times->unit, console_word(words, first + 3))) &&
           console_number(console_word(words, first), &times->real) &&
           console_number(console_word(words, first + step), &times->cpu) &&
           console_count(console_word(words, times->last_word), &times->iterations);
}

/* Whether the word at `index` could be the time of a row: a number in a column, or one with a unit. */
static bool resembles_time(const struct console_words *words, size_t index)
{
    return is_digit(*console_word(words, index)) &&
           (words->items[index].start > words->items[index - 1].end + 1 ||
            console_time_unit(console_word(words, index + 1)));
}

/* A percentage is no time, but that of cv, after stddev, tells how many repetitions there were. */
static bool is_kept_percentage(const struct reader *reader, const char *last_word_of_name)
{
    return ends_with(last_word_of_name, "_cv") && reader->rows.count &&
           ends_with(reader->rows.items[reader->rows.count - 1].name, "_stddev");
}

/* A name may have spaces, so it ends where the times begin. */
static void read_row(struct reader *reader, const char *line)
{
    const struct console_words words = console_split(reader->arena, line);
    bool resembles_row = false;
    for (size_t i = 1; i < words.count; i++) {
        const char *before = console_word(&words, i - 1);
        struct times times;
        if (!parse_times(reader, &words, i, &times)) {
            if (ends_with(before, "_BigO") || ends_with(before, "_RMS"))
                return;
            resembles_row |= resembles_time(&words, i);
            continue;
        }
        if (text_equal(times.unit, "%") && !is_kept_percentage(reader, before))
            return;
        struct google_row *row = add_row(reader, line, words.items[i].start);
        row->iterations = times.iterations;
        google_add_value(reader->arena, row, "real_time", times.unit, times.real);
        google_add_value(reader->arena, row, "cpu_time", times.unit, times.cpu);
        if (!google_parse_counters(reader->arena, &reader->style, line + words.items[times.last_word].end,
                                   row))
            SINK_NOTICE(reader->harness.sink, harness_locate(&reader->harness),
                        "left out this row's counters, which do not match the header");
        return;
    }
    if (resembles_row && reader->is_in_table)
        console_notice_damaged(&reader->harness);
}

/* Whether the row is a statistic of the benchmark `name`, or the next one after the statistic `name`. */
static bool follows_as_statistic(const struct google_row *row, const char *name)
{
    const char *suffix = strrchr(row->name, '_');
    if (!suffix || !is_one_of(suffix, "_mean|_median|_stddev|_cv"))
        return false;
    return strncmp(row->name, name, (size_t)(suffix - row->name)) == 0;
}

/* Tells apart benchmarks that share a name. Repetitions stand together under one header, and have the same
 * iterations or, in old versions, at least a mean after them. */
static void number_instances(struct arena *arena, struct google_rows *rows)
{
    struct google_row *row = rows->items;
    for (size_t first = 0, end; first < rows->count; first = end) {
        const char *header = row[first].instance, *name = row[first].name;
        for (end = first + 1;
             end < rows->count && row[end].instance == header && text_equal(row[end].name, name);)
            end++;
        const bool has_statistics = end < rows->count && follows_as_statistic(&row[end], name);
        while (end < rows->count && follows_as_statistic(&row[end], name))
            end++;
        for (size_t i = first; i < end; i++) {
            const bool repeats =
                i > first && (has_statistics || !islessgreater(row[i].iterations, row[i - 1].iterations));
            row[i].instance = repeats ? row[i - 1].instance : arena_printf(arena, "%zu", i);
        }
    }
}

static bool read_console(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct reader reader = {.harness = {source, sink, diag, .run = sink_add_run(sink, NULL, NULL)},
                            .arena = sink->arena,
                            .style.marks_binary_size = strstr(source->text, "i/s") != NULL};
    for (const char *at = source->text; *at; at = next_line(at)) {
        char *line = ci_log_line(sink->arena, at).text;
        const struct console_words header = split_header(sink->arena, line);
        reader.harness.at = at;
        reader.is_in_table &= *line != '\0';
        if (header.count)
            read_header(&reader, line, &header);
        else if (!reader.header_count)
            read_context_line(&reader, line);
        else if (!read_status(&reader, line))
            read_row(&reader, line);
    }
    number_instances(sink->arena, &reader.rows);
    return google_store_rows(&reader.harness, &reader.rows) &&
           console_finish(&reader.harness, "BM_fill/64 18.5 ns 18.4 ns 37000000");
}

const struct format google_benchmark_console_format = {
    .name = "google-benchmark-console",
    .summary = "Google Benchmark's console output",
    .kind = FORMAT_GENERIC,
    .recognise = recognise,
    .read = read_console,
};
