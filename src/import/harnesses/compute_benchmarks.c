/* Intel's compute-benchmarks, as CSV or as a table. Both have these columns:
 *
 *     Name(api=l0 key=value)  Mean  Median  StdDev%  Min  Max  [CPU]  label [unit]
 */
#include <string.h>

#include "src/import/harnesses/harness.h"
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

/* The metric for each unit. A row's label, if any, replaces the name. The first is the headline metric. */
static const struct metric_spec metrics_by_unit[] = {
    {"time", "us", .better = BETTER_LOWER},          {"time", "ns", .better = BETTER_LOWER},
    {"throughput", "GB/s", .better = BETTER_HIGHER}, {"throughput", "GFLOPS", .better = BETTER_HIGHER},
    {"cycles", "clk", .better = BETTER_LOWER},       {"count", "count", .better = BETTER_LOWER},
    {"energy", "uJ", .better = BETTER_LOWER},        {"power", "W", .better = BETTER_LOWER},
    {"percentage", "%", .better = BETTER_LOWER},
};

struct row {
    const char *at, *name, *label, *type; /* `label` says what was measured; `type` is [CPU] or [GPU] */
    struct metric_spec metric;
    enum status status;
    double figures[TYPE]; /* by enum column */
    VEC(double) samples;  /* printed after all rows of the test */
};

struct reader {
    struct harness harness;
    struct arena *arena;
    VEC(struct row) rows;
    struct interner benchmarks, names, series; /* keyed "Name", "Name(api=l0)" and "METRIC TEST" */
    struct texts tests; /* by number in `names`: the test that its rows now go to, such as "name #2" */
};

/* The length of the "Name(key=value)" or "--test=Name --key=value" that starts the line; 0 for neither. */
static size_t test_name_length(const char *line)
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

static bool has_cpu_or_gpu_tag(const char *line)
{
    return strstr(line, "[CPU]") || strstr(line, "[GPU]");
}

static bool is_test_with_api(const char *line)
{
    return test_name_length(line) && (strstr(line, "(api=") || strstr(line, " --api="));
}

static char *remove_quotes(char *line)
{
    char *kept = line;
    for (const char *c = line; *c; c++)
        if (*c != '"')
            *kept++ = *c;
    *kept = '\0';
    return line;
}

/* The status that a word such as ERROR at the start of `columns` stands for; STATUS_PASS without one. */
static enum status parse_status(const char *columns)
{
    char word[32] = "";
    columns += strspn(columns, " " SEPARATORS);
    memcpy(word, columns, MIN(strcspn(columns, " " SEPARATORS), sizeof word - 1));
    const int32_t status = find_word(word, status_words, STATUS_COUNT);
    return status < 0 ? STATUS_PASS : (enum status)status;
}

static bool is_header_or_result(char *line)
{
    if (starts_with(remove_quotes(line), "TestCase") && strstr(line, "Median") && strstr(line, "StdDev") &&
        strstr(line, "Type"))
        return true;
    return is_test_with_api(line) &&
           (has_cpu_or_gpu_tag(line) || parse_status(line + test_name_length(line)) != STATUS_PASS);
}

static bool recognise(const struct source *source)
{
    return (strstr(source->text, "api=") || has_cpu_or_gpu_tag(source->text)) &&
           ci_log_has_line(source, "", is_header_or_result);
}

static bool fail_expected(const struct reader *reader, const char *what, const char *found)
{
    if (!found || !*found)
        return HARNESS_FAIL(&reader->harness, "the line ends before %s; was the file cut off?", what);
    return HARNESS_FAIL(&reader->harness, "expected %s, found \"%.60s\"", what, found);
}

static struct metric_spec metric_for_row(struct arena *arena, const char *label, const char *unit)
{
    struct metric_spec metric = {.unit = unit};
    for (size_t i = 0; i < COUNT_OF(metrics_by_unit); i++)
        if (text_equal(unit, metrics_by_unit[i].unit))
            metric = metrics_by_unit[i];
    if (*label)
        metric.name = metric_name_from_label(arena, label, SPELL_PLUS);
    if (!metric.name || !*metric.name)
        metric.name = dimension_name(unit_parse(arena, unit).base);
    if (text_equal(unit, "count"))
        metric.unit = NULL;
    metric.exactness = MEASURED;
    metric.importance =
        text_equal(metric.name, metrics_by_unit[0].name) ? IMPORTANCE_HEADLINE : IMPORTANCE_NORMAL;
    return metric;
}

static char *cut_next_field(char **rest, char separator)
{
    if (!*rest)
        return NULL;
    *rest += strspn(*rest, " \t");
    return trim(strsep(rest, (char[]){separator, '\t', '\0'}));
}

static bool read_figures_and_metric(struct reader *reader, struct row *row, char *rest)
{
    rest += strspn(rest, " ");
    const char separator = (char)(*rest && strchr(SEPARATORS, *rest) ? *rest++ : ' ');
    for (enum column column = MEAN; column < TYPE; column++) {
        char *field = cut_next_field(&rest, separator);
        if (field && column == STDDEV && ends_with(field, "%"))
            field[strlen(field) - 1] = '\0';
        if (!field || !number_parse(field, &row->figures[column]))
            return fail_expected(reader, column == MEAN ? "a number or a word such as ERROR" : "a number",
                                 field);
    }
    row->type = cut_next_field(&rest, separator);
    if (!row->type || !is_one_of(row->type, "[CPU]|[GPU]"))
        return fail_expected(reader, "[CPU] or [GPU]", row->type);
    char *unit = rest ? strrchr(rest, '[') : NULL, *end = unit ? strchr(unit, ']') : NULL;
    if (!end)
        return fail_expected(reader, "a unit such as [us]", rest);
    *unit = *end = '\0';
    row->label = trim(rest);
    row->metric = metric_for_row(reader->arena, row->label, unit + 1);
    return true;
}

/* Appends a row for the test `name`, unless `columns` is empty, as in a line of progress output. */
static bool read_row(struct reader *reader, const char *name, char *columns)
{
    if (!columns[strspn(columns, " " SEPARATORS)])
        return ends_with(name, ")") || *name == '-' || fail_expected(reader, "the end of the name", NULL);
    struct row *row = PUSH(reader->arena, &reader->rows);
    *row = (struct row){reader->harness.at, name, .status = parse_status(columns),
                        .metric = metric_for_row(reader->arena, "", metrics_by_unit[0].unit)};
    return row->status != STATUS_PASS || read_figures_and_metric(reader, row, columns);
}

/* Adds the samples of "individual LABEL results: [ 1.5 1.25 ]" to the latest test's row with that label. */
static bool read_samples(struct reader *reader, char *line)
{
    char *mark = strstr(line, SAMPLES_MARK), *rest = mark + strlen(SAMPLES_MARK), *end = strchr(rest, ']');
    if (!end)
        return fail_expected(reader, "the ] after the samples", NULL);
    *mark = *end = '\0';
    const char *label = trim(line + strlen(SAMPLES_START));
    struct row *rows = reader->rows.items, *row = NULL;
    for (size_t i = reader->rows.count; !row && i-- && rows[i].name == rows[reader->rows.count - 1].name;)
        row = text_equal(rows[i].label, label) ? &rows[i] : NULL;
    if (!row || row->samples.count)
        return HARNESS_FAIL(&reader->harness, "these samples follow no row");
    for (const char *word; (word = strsep(&rest, " \t"));)
        if (*word && !number_parse(word, PUSH(reader->arena, &row->samples)))
            return fail_expected(reader, "a number", word);
    return true;
}

/* Whether the line starts like a test's later rows in a table: a mean with three decimals, then a median. */
static bool starts_with_figures(const char *line)
{
    const char *point = line + strspn(line, DIGITS);
    const bool is_decimal = point > line && *point == '.' && strspn(point + 1, DIGITS) == 3;
    const char *rest = is_decimal                 ? point + strlen(".000")
                       : starts_with(line, "inf") ? line + strlen("inf")
                                                  : line;
    return rest > line && *rest == ' ' && (is_digit(rest[strspn(rest, " ")]) || has_cpu_or_gpu_tag(rest));
}

static bool read_line(struct reader *reader, char *line)
{
    if (starts_with(line, SAMPLES_START) && strstr(line, SAMPLES_MARK))
        return read_samples(reader, line);
    const size_t length = test_name_length(line);
    if (is_test_with_api(line) || (length && has_cpu_or_gpu_tag(line)))
        return read_row(reader, arena_copy_part(reader->arena, line, length), line + length);
    if (reader->rows.count && starts_with_figures(line))
        return read_row(reader, reader->rows.items[reader->rows.count - 1].name, line);
    /* Anything else is the banner, a header or a line of a log, unless it ends like a row. */
    return !has_cpu_or_gpu_tag(line) || !strchr(line, '.') || !ends_with(line, "]") ||
           fail_expected(reader, "a test such as Name(api=l0)", line);
}

static void add_row_parameters(struct reader *reader, const struct row *row)
{
    for (char *rest = arena_copy(reader->arena, row->name); rest;) {
        char *value = strsep(&rest, " ()");
        const char *key = strsep(&value, "=");
        if (*key && !text_equal(key, "--test"))
            harness_add_test_parameter(&reader->harness, key + strspn(key, "-"), value);
    }
    if (row->type)
        harness_add_test_parameter(&reader->harness, "measured_on", strchr(row->type, 'G') ? "GPU" : "CPU");
}

/* Records that the test has the metric. False if it had the metric already. */
static bool add_new_series(struct reader *reader, const char *test, const char *metric)
{
    const size_t known = reader->series.keys.count;
    return intern(reader->arena, &reader->series, arena_printf(reader->arena, "%s %s", metric, test)) ==
           known;
}

/* Makes the row's test the current test. A name repeats for each of its metrics; if a metric repeats too,
 * another test begins. */
static void select_test(struct reader *reader, const struct row *row)
{
    const uint32_t number = intern(reader->arena, &reader->names, row->name);
    if (number == reader->tests.count)
        *PUSH(reader->arena, &reader->tests) = NULL;
    const char **test = &reader->tests.items[number];
    if (!*test || !add_new_series(reader, *test, row->metric.name)) {
        harness_begin_test(&reader->harness, row->name);
        *test = reader->harness.test;
        add_new_series(reader, *test, row->metric.name);
        add_row_parameters(reader, row);
    }
    reader->harness.test = *test;
}

/* Numbers the row's benchmark, which is its name without the arguments, in order of first appearance. */
static uint32_t benchmark_number(struct reader *reader, const struct row *row)
{
    return intern_bytes(reader->arena, &reader->benchmarks, row->name, strcspn(row->name, "( "));
}

/* A failed row has no unit, so it takes a metric from its benchmark's rows with other arguments: the headline
 * metric if any of those rows has it, or else the first row's. */
static void assign_metrics_to_failures(struct reader *reader)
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

/* Stores the row under its test: a failure or skip, any samples, or else its median as a summary. */
static bool store_row(struct reader *reader, const struct row *row)
{
    struct harness *harness = &reader->harness;
    harness->at = row->at;
    select_test(reader, row);
    if (row->status != STATUS_PASS)
        harness_add_status(harness, &row->metric, row->status);
    for (size_t i = 0; i < row->samples.count; i++)
        if (!harness_add_sample(harness, &row->metric, row->samples.items[i]))
            return false;
    return row->status != STATUS_PASS || row->samples.count ||
           harness_add_summary(harness, &row->metric, STATISTIC_MEDIAN, row->figures[MEDIAN], 0,
                               row->figures[STDDEV] / 100 * row->figures[MEAN]);
}

static bool read_output(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct reader reader = {{source, sink, diag, .run = sink_add_run(sink, NULL, NULL)},
                            .arena = sink->arena};
    for (const char *at = source->text; *at; at = next_line(at)) {
        reader.harness.at = at;
        if (!read_line(&reader, remove_quotes(ci_log_line(sink->arena, at).text)))
            return false;
    }
    if (!reader.rows.count)
        return HARNESS_FAIL(&reader.harness, "no row has a test such as Name(api=l0)");
    assign_metrics_to_failures(&reader);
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
