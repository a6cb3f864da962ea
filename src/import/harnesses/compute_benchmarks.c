/* Intel's compute-benchmarks, as CSV or as a table. Both have these columns:
 *
 *     Name(api=l0 key=value)  Mean  Median  StdDev%  Min  Max  [CPU]  label [unit]
 */
#include <string.h>

#include "src/import/format.h"
#include "src/import/harnesses/harness.h"
#include "src/import/harnesses/metric_names.h"
#include "src/import/text/ci_log.h"

#define SEPARATORS ",;\t"
#define SAMPLES_START "individual "
#define SAMPLES_MARK "results: ["

enum column { MEAN, MEDIAN, STDDEV, MINIMUM, MAXIMUM, TYPE };

static const char *const status_words[STATUS_COUNT] = {
    [STATUS_FAIL] = "ERROR|VERIF_FAIL|KERNEL_BUILD_ERROR",
    [STATUS_SKIP] = "NO_SUPPORT|NO_IMPLEMENT|MISSING_KERNEL|INVALID_ARGS|SKIPPED|FILTERED_OUT|NOOP|"
                    "[CPU]|[GPU]", /* with --noop, a row has only its last two columns */
};

/* The names are for rows without a label. The first is the headline. */
static const struct metric_spec units[] = {
    {"time", "us", .better = BETTER_LOWER},          {"time", "ns", .better = BETTER_LOWER},
    {"throughput", "GB/s", .better = BETTER_HIGHER}, {"throughput", "GFLOPS", .better = BETTER_HIGHER},
    {"cycles", "clk", .better = BETTER_LOWER},       {"count", "count", .better = BETTER_LOWER},
    {"energy", "uJ", .better = BETTER_LOWER},        {"power", "W", .better = BETTER_LOWER},
    {"percentage", "%", .better = BETTER_LOWER},
};

struct row {
    const char *at, *name, *label, *type;
    struct metric_spec metric;
    enum status status;
    double figures[TYPE];
    VEC(double) samples; /* they come after all rows of their test */
};

struct reader {
    struct harness harness;
    struct arena *arena;
    VEC(struct row) rows;
    struct interner benchmarks, names, series;
    struct texts tests; /* what each name is stored as at present */
};

/* The length of "Name(key=value)" or "--test=Name --key=value" at the start; 0 for neither. */
static size_t name_length(const char *line)
{
    size_t length = 0, depth = 0;
    if (starts_with(line, "--test=")) {
        do
            length += 1 + strcspn(line + length + 1, " \"" SEPARATORS);
        while (starts_with(line + length, " --"));
        return length;
    }
    while (is_letter(line[length]) || (length && (is_digit(line[length]) || line[length] == '_')))
        length++;
    if (!length || line[length] != '(')
        return 0;
    do {
        depth += line[length] == '(';
        depth -= line[length] == ')';
    } while (line[++length] && depth);
    return length;
}

static bool has_type(const char *line)
{
    return strstr(line, "[CPU]") || strstr(line, "[GPU]");
}

static bool names_api(const char *line)
{
    return name_length(line) && (strstr(line, "(api=") || strstr(line, " --api="));
}

static char *unquote(char *line)
{
    char *kept = line;
    for (const char *c = line; *c; c++)
        if (*c != '"')
            *kept++ = *c;
    *kept = '\0';
    return line;
}

static enum status status_at(const char *columns)
{
    char word[32] = "";
    columns += strspn(columns, " " SEPARATORS);
    const size_t length = strcspn(columns, " " SEPARATORS);
    memcpy(word, columns, MIN(length, sizeof word - 1));
    const int32_t status = find_word(word, status_words, STATUS_COUNT);
    return status < 0 ? STATUS_PASS : (enum status)status;
}

static bool is_telltale(char *line)
{
    if (starts_with(unquote(line), "TestCase") && strstr(line, "Median") && strstr(line, "StdDev") &&
        strstr(line, "Type"))
        return true;
    return names_api(line) && (has_type(line) || status_at(line + name_length(line)) != STATUS_PASS);
}

static bool recognise(const struct source *source)
{
    return (strstr(source->text, "api=") || has_type(source->text)) &&
           transcript_has_line(source, is_telltale);
}

static bool expected(const struct reader *reader, const char *what, const char *found)
{
    const struct location at = harness_locate(&reader->harness);
    if (!found || !*found)
        return FAIL(reader->harness.diag, at, "the line ends before %s; was the file cut off?", what);
    return FAIL(reader->harness.diag, at, "expected %s, found \"%.60s\"", what, found);
}

static struct metric_spec metric_of(struct arena *arena, const char *label, const char *unit)
{
    struct metric_spec metric = {.unit = unit};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (text_equal(unit, units[i].unit))
            metric = units[i];
    if (*label)
        metric.name = metric_of_label(arena, label);
    if (!metric.name || !*metric.name)
        metric.name = dimension_name(unit_parse(arena, unit).base);
    if (text_equal(unit, "count"))
        metric.unit = NULL;
    metric.exactness = MEASURED;
    metric.importance = text_equal(metric.name, units[0].name) ? IMPORTANCE_HEADLINE : IMPORTANCE_USUAL;
    return metric;
}

static char *next_field(char **rest, char separator)
{
    if (!*rest)
        return NULL;
    *rest += strspn(*rest, " \t");
    return trim(strsep(rest, (char[]){separator, '\t', '\0'}));
}

static bool read_columns(struct reader *reader, struct row *row, char *rest)
{
    rest += strspn(rest, " ");
    const char separator = (char)(*rest && strchr(SEPARATORS, *rest) ? *rest++ : ' ');
    for (enum column column = MEAN; column < TYPE; column++) {
        char *field = next_field(&rest, separator);
        if (field && column == STDDEV && ends_with(field, "%"))
            field[strlen(field) - 1] = '\0';
        if (!field || !number_parse(field, &row->figures[column]))
            return expected(reader, column == MEAN ? "a number or a word such as ERROR" : "a number", field);
    }
    row->type = next_field(&rest, separator);
    if (!row->type || !is_one_of(row->type, "[CPU]|[GPU]"))
        return expected(reader, "[CPU] or [GPU]", row->type);
    char *unit = rest ? strrchr(rest, '[') : NULL, *end = unit ? strchr(unit, ']') : NULL;
    if (!end)
        return expected(reader, "a unit such as [us]", rest);
    *unit = *end = '\0';
    row->label = trim(rest);
    row->metric = metric_of(reader->arena, row->label, unit + 1);
    return true;
}

static bool read_row(struct reader *reader, const char *name, char *columns)
{
    if (!columns[strspn(columns, " " SEPARATORS)]) /* progress output */
        return ends_with(name, ")") || *name == '-' || expected(reader, "the end of the name", NULL);
    struct row *row = PUSH(reader->arena, &reader->rows);
    *row = (struct row){reader->harness.at, name, .status = status_at(columns),
                        .metric = metric_of(reader->arena, "", units[0].unit)};
    return row->status != STATUS_PASS || read_columns(reader, row, columns);
}

/* "individual LABEL results: [ 1.5 1.25 ]" belongs to the latest test's row with that label. */
static bool read_samples(struct reader *reader, char *line)
{
    char *mark = strstr(line, SAMPLES_MARK), *rest = mark + strlen(SAMPLES_MARK), *end = strchr(rest, ']');
    if (!end)
        return expected(reader, "the ] after the samples", NULL);
    *mark = *end = '\0';
    const char *label = trim(line + strlen(SAMPLES_START));
    struct row *rows = reader->rows.items, *row = NULL;
    for (size_t i = reader->rows.count; !row && i-- && rows[i].name == rows[reader->rows.count - 1].name;)
        row = text_equal(rows[i].label, label) ? &rows[i] : NULL;
    if (!row || row->samples.count)
        return FAIL(reader->harness.diag, harness_locate(&reader->harness), "these samples follow no row");
    for (const char *word; (word = strsep(&rest, " \t"));)
        if (*word && !number_parse(word, PUSH(reader->arena, &row->samples)))
            return expected(reader, "a number", word);
    return true;
}

/* As the further rows of a test do in a table: a mean with three decimals, and a median. */
static bool starts_with_figures(const char *line)
{
    const char *point = line + strspn(line, DIGITS);
    const bool is_decimal = point > line && *point == '.' && strspn(point + 1, DIGITS) == 3;
    const char *rest = is_decimal                 ? point + strlen(".000")
                       : starts_with(line, "inf") ? line + strlen("inf")
                                                  : line;
    return rest > line && *rest == ' ' && (is_digit(rest[strspn(rest, " ")]) || has_type(rest));
}

static bool read_line(struct reader *reader, char *line)
{
    if (starts_with(line, SAMPLES_START) && strstr(line, SAMPLES_MARK))
        return read_samples(reader, line);
    const size_t length = name_length(line);
    if (names_api(line) || (length && has_type(line)))
        return read_row(reader, arena_copy_part(reader->arena, line, length), line + length);
    const bool continues = reader->rows.count && starts_with_figures(line);
    if (!continues) /* the banner, a header, or a line of a log */
        return !has_type(line) || !strchr(line, '.') || !ends_with(line, "]") ||
               expected(reader, "a test such as Name(api=l0)", line);
    return read_row(reader, reader->rows.items[reader->rows.count - 1].name, line);
}

static void keep_arguments(struct reader *reader, const struct row *row)
{
    for (char *rest = arena_copy(reader->arena, row->name); rest;) {
        char *value = strsep(&rest, " ()");
        const char *key = strsep(&value, "=");
        if (*key && !text_equal(key, "--test"))
            harness_test_parameter(&reader->harness, key + strspn(key, "-"), value);
    }
    if (row->type)
        harness_test_parameter(&reader->harness, "measured_on", strchr(row->type, 'G') ? "GPU" : "CPU");
}

static bool claim_series(struct reader *reader, const char *test, const char *metric)
{
    const size_t known = reader->series.keys.count;
    return intern(reader->arena, &reader->series, arena_printf(reader->arena, "%s %s", metric, test)) ==
           known;
}

/* A name comes again for each of its metrics. If the metric does too, that is another test. */
static void choose_test(struct reader *reader, const struct row *row)
{
    const uint32_t number = intern(reader->arena, &reader->names, row->name);
    if (number == reader->tests.count)
        *PUSH(reader->arena, &reader->tests) = NULL;
    const char **test = &reader->tests.items[number];
    if (!*test || !claim_series(reader, *test, row->metric.name)) {
        harness_begin_test(&reader->harness, row->name);
        *test = reader->harness.test;
        claim_series(reader, *test, row->metric.name);
        keep_arguments(reader, row);
    }
    reader->harness.test = *test;
}

static uint32_t benchmark_number(struct reader *reader, const struct row *row)
{
    return intern_bytes(reader->arena, &reader->benchmarks, row->name, strcspn(row->name, "( "));
}

/* A failed row has no unit, so it takes the metric of its benchmark's rows with other arguments: the
 * headline if one of them has that, or else the first. */
static void give_failures_their_metrics(struct reader *reader)
{
    const struct metric_spec **metrics = NEW(reader->arena, const struct metric_spec *, reader->rows.count);
    for (size_t i = 0; i < reader->rows.count; i++) {
        const struct row *row = &reader->rows.items[i];
        const struct metric_spec **metric = &metrics[benchmark_number(reader, row)];
        if (row->status == STATUS_PASS && (!*metric || row->metric.importance == IMPORTANCE_HEADLINE))
            *metric = &row->metric;
    }
    for (size_t i = 0; i < reader->rows.count; i++) {
        struct row *row = &reader->rows.items[i];
        const struct metric_spec *metric = metrics[benchmark_number(reader, row)];
        if (row->status == STATUS_FAIL && metric)
            row->metric = *metric;
    }
}

static bool store_row(struct reader *reader, const struct row *row)
{
    struct harness *harness = &reader->harness;
    harness->at = row->at;
    choose_test(reader, row);
    if (row->status != STATUS_PASS)
        harness_status(harness, &row->metric, row->status);
    for (size_t i = 0; i < row->samples.count; i++)
        if (!harness_sample(harness, &row->metric, row->samples.items[i]))
            return false;
    return row->status != STATUS_PASS || row->samples.count ||
           harness_summary(harness, &row->metric, STATISTIC_MEDIAN, row->figures[MEDIAN], 0,
                           row->figures[STDDEV] / 100 * row->figures[MEAN]);
}

static bool read_output(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct reader reader = {{source, sink, diag, .run = sink_run(sink, NULL, NULL)}, .arena = sink->arena};
    for (const char *at = source->text; *at; at = next_line(at)) {
        reader.harness.at = at;
        if (!read_line(&reader, unquote(transcript_line(sink->arena, at).text)))
            return false;
    }
    if (!reader.rows.count)
        return FAIL(diag, harness_locate(&reader.harness), "no row has a test such as Name(api=l0)");
    give_failures_their_metrics(&reader);
    for (size_t i = 0; i < reader.rows.count; i++)
        if (!store_row(&reader, &reader.rows.items[i]))
            return false;
    return true;
}

const struct format compute_benchmarks_format = {
    .name = "compute-benchmarks",
    .summary = "Intel's compute-benchmarks: --csv, or the table",
    .recognise = recognise,
    .read = read_output,
};
