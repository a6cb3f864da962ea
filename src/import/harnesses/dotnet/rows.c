/* The rows of BenchmarkDotNet's tables. The columns are the class and method, the job's settings, the
 * parameters, and from Mean on the results. */
#include <math.h>

#include "src/import/csv/value.h"
#include "src/import/harnesses/dotnet/cases.h"
#include "src/import/harnesses/dotnet/forms.h"
#include "src/import/harnesses/dotnet/table.h"
#include "src/import/text/ci_log.h"

#define JOB_SETTINGS                                                                                       \
    "Runtime|Toolchain|Platform|Jit|Affinity|EnvironmentVariables|PowerPlanMode|LargeAddressAware|Server|" \
    "Concurrent|CpuGroups|Force|AllowVeryLargeObjects|RetainVm|NoAffinitize|HeapAffinitizeMask|HeapCount|" \
    "Clock|EngineFactory|BuildConfiguration|Arguments|NuGetReferences|IsMutator|IsBaseline|RunStrategy|"   \
    "LaunchCount|InvocationCount|UnrollFactor|IterationCount|TargetCount|MinIterationCount|"               \
    "MaxIterationCount|"                                                                                   \
    "IterationTime|WarmupCount|MinWarmupIterationCount|MaxWarmupIterationCount|MemoryRandomization|"       \
    "MaxRelativeError|MaxAbsoluteError|MinIterationTime|MinInvokeCount|EvaluateOverhead|OutlierMode|"      \
    "RemoveOutliers|AnalyzeLaunchVariance"

/* Columns of results that follow from the times, or compare rows. */
#define DERIVED_COLUMNS                                                                                 \
    "|Mean|Error|StdErr|StdDev|Median|Min|Max|Q1|Q3|P0|P25|P50|P67|P80|P85|P90|P95|P100|Op/s|Skewness|" \
    "Kurtosis|MValue|Iterations|Ratio|RatioSD|Alloc "                                                   \
    "Ratio|Scaled|ScaledSD|Rank|Baseline|LogicalGroup|Categories"

struct reader {
    struct harness *harness;
    struct dotnet_table table;
    struct dialect dialect;
    size_t method, mean; /* columns */
    size_t settings_end; /* the column after the job's last setting */
    const char *type;    /* the class of the next table, as the file's name or the log gives it; or NULL */
};

/* The first column with the title, from `start` on; the table's width if there is none. */
static size_t find_column(const struct dotnet_table *table, size_t start, const char *title)
{
    while (start < table->width && !text_equal(table->titles[start].text, title))
        start++;
    return start;
}

/* CSV has every setting, and WarmupCount is the last. Markdown has only those that vary. */
static size_t find_settings_end(const struct reader *reader)
{
    const size_t last = find_column(&reader->table, reader->method, "WarmupCount");
    if (last < reader->mean)
        return last + 1;
    size_t end = reader->method + 1;
    while (end < reader->mean && is_upper(*reader->table.titles[end].text) &&
           is_one_of(reader->table.titles[end].text, "Job|Categories|" JOB_SETTINGS))
        end++;
    return end;
}

static struct dotnet_case read_case(const struct reader *reader, const struct field *row)
{
    struct arena *arena = reader->harness->sink->arena;
    const struct dotnet_table *table = &reader->table;
    const size_t space = find_column(table, 0, "Namespace"), type = find_column(table, 0, "Type");
    struct dotnet_case item = {.type = type < reader->method ? row[type].text : reader->type,
                               .title = row[reader->method].text};
    if (space < type && type < reader->method && *row[space].text)
        item.type = arena_printf(arena, "%s.%s", row[space].text, item.type);
    for (size_t i = reader->method + 1; i < reader->mean; i++) {
        const char *title = table->titles[i].text;
        struct parameters *list = i < reader->settings_end ? &item.job_settings : &item.parameters;
        if (text_equal(title, "Job") && i < reader->settings_end)
            item.job = row[i].text;
        else if (text_equal(title, "Categories"))
            item.category = row[i].text;
        else
            *PUSH(arena, list) = (struct parameter){.key = title, .value = row[i].text};
    }
    return item;
}

/* The separator says nothing of the decimal mark, since they come from different cultures. If no cell proves
 * the mark, it is the last in a mean, which is always written with decimals. */
static struct dialect learn_dialect(const struct reader *reader)
{
    const struct dotnet_table *table = &reader->table;
    struct dialect dialect = {.decimal_mark = reader->harness->source->options->decimal_mark};
    char last_mark = '.';
    for (size_t row = 0; row < table->rows.count; row++) {
        for (size_t column = reader->mean; column < table->width; column++)
            dialect_learn_decimal_mark(&dialect, table->rows.items[row][column].text);
        for (const char *at = table->rows.items[row][reader->mean].text; (at = strpbrk(at, ".,")); at++)
            last_mark = *at;
    }
    if (!dialect.decimal_mark)
        dialect.decimal_mark = last_mark;
    return dialect;
}

/* Reads a cell in the unit `base`, which is NULL for a count. "-" is 0; "NA", "?" and no column are NAN. */
static bool read_cell(struct reader *reader, const struct field *row, size_t column, const char *base,
                      double *number)
{
    struct arena *arena = reader->harness->sink->arena;
    const char *text = column < reader->table.width ? row[column].text : "NA";
    *number = text_equal(text, "-") ? 0 : NAN;
    if (is_one_of(text, "-|?|NA|N/A|NaN"))
        return true;
    const struct value value = value_read(arena, &reader->dialect, text);
    const char *written =
        value.kind == VALUE_NUMBER && *value.unit ? value.unit : reader->table.units[column];
    if (is_one_of(written, "KB|MB|GB|TB")) /* are powers of 1024 */
        written = arena_printf(arena, "%ciB", *written);
    const struct unit unit = unit_parse(arena, written);
    if (value.kind != VALUE_NUMBER || !text_equal(unit.base, base ? base : ""))
        return FAIL(reader->harness->diag, source_locate(reader->harness->source, row[column].at),
                    "expected a number%s under %.40s, found \"%.40s\"", base ? " and its unit" : "",
                    reader->table.titles[column].text, text);
    *number = scaled(value.number, unit.scale);
    return true;
}

static bool read_results(struct reader *reader, const struct field *row)
{
    struct harness *harness = reader->harness;
    const struct dotnet_table *table = &reader->table;
    struct metric_spec time = dotnet_time;
    time.unit = "s";
    double mean, stddev, count;
    if (!read_cell(reader, row, reader->mean, "s", &mean) ||
        !read_cell(reader, row, find_column(table, reader->mean, "StdDev"), "s", &stddev) ||
        !read_cell(reader, row, find_column(table, reader->mean, "Iterations"), NULL, &count))
        return false;
    if (isnan(mean)) {
        harness_add_status(harness, &time, STATUS_FAIL);
        return true;
    }
    bool ok = harness_add_summary(harness, &time, STATISTIC_MEAN, mean, count, stddev);
    for (size_t i = reader->mean + 1; ok && i < table->width; i++) {
        const struct metric_spec metric = dotnet_metric(harness->sink->arena, table->titles[i].text);
        double value;
        if (metric.name)
            ok = read_cell(reader, row, i, metric.unit, &value) &&
                 (isnan(value) || harness_add_sample(harness, &metric, value));
    }
    return ok;
}

static void notice_unknown_columns(const struct reader *reader)
{
    struct sink *sink = reader->harness->sink;
    for (size_t i = reader->mean; i < reader->table.width; i++) {
        const struct field title = reader->table.titles[i];
        if (!is_one_of(title.text, DERIVED_COLUMNS) && !dotnet_metric(sink->arena, title.text).name)
            SINK_NOTICE(sink, source_locate(reader->harness->source, title.at),
                        "left out the column \"%.80s\"", title.text);
    }
}

static bool read_table(struct reader *reader)
{
    struct harness *harness = reader->harness;
    const struct dotnet_table *table = &reader->table;
    reader->method = find_column(table, 0, "Method");
    reader->mean = find_column(table, reader->method, "Mean");
    if (reader->mean == table->width || !table->rows.count)
        return HARNESS_FAIL(harness, "expected the columns Method and Mean, and rows below them");
    reader->settings_end = find_settings_end(reader);
    reader->dialect = learn_dialect(reader);
    notice_unknown_columns(reader);
    struct dotnet_cases cases = {0};
    for (size_t i = 0; i < table->rows.count; i++)
        *PUSH(harness->sink->arena, &cases) = read_case(reader, table->rows.items[i]);
    dotnet_name_cases(harness->sink->arena, &cases);
    for (size_t i = 0; i < cases.count; i++) {
        harness->at = table->rows.items[i][reader->method].at;
        if (!*cases.items[i].title)
            return HARNESS_FAIL(harness, "this row names no method");
        dotnet_begin_test(harness, &cases.items[i]);
        if (!read_results(reader, table->rows.items[i]))
            return false;
    }
    return true;
}

/* Adds `text`, up to its first ", ", under the key that the JSON has, unless an earlier table has done so. */
static void add_machine_parameter(struct harness *harness, const char *key, const char *text)
{
    const char *end = strstr(text, ", ");
    if (!parameters_find(&harness->run->parameters, key))
        sink_add_parameter(harness->sink, harness->run, SCOPE_MACHINE, key,
                           end ? arena_copy_part(harness->sink->arena, text, (size_t)(end - text)) : text);
}

/* Reads a line such as "BenchmarkDotNet v0.14.0, Windows 11", the processor's, or the runtime's. */
static void read_environment(struct harness *harness, const char *line)
{
    const char *system = strstr(line, ", "), *runtime = strstr(line, " : ");
    if (system && (starts_with(line, "BenchmarkDotNet v") || starts_with(line, "BenchmarkDotNet=v"))) {
        add_machine_parameter(harness, "BenchmarkDotNetVersion", line + strlen("BenchmarkDotNet v"));
        add_machine_parameter(harness, "OsVersion",
                              system + strlen(starts_with(system, ", OS=") ? ", OS=" : ", "));
    } else if (strstr(line, " CPU, ") && strstr(line, " logical ")) {
        add_machine_parameter(harness, "ProcessorName", line);
    } else if (runtime && starts_with(line, "[Host]")) {
        add_machine_parameter(harness, "RuntimeVersion", runtime + strlen(" : "));
    }
}

/* Before each summary, a log names the class in "// Benchmark: Class.Method: Job", and then with its
 * namespace in the paths of its reports. */
static void read_class(struct reader *reader, const char *line)
{
    static const char benchmark[] = "// Benchmark: ";
    struct arena *arena = reader->harness->sink->arena;
    const char *exported = reader->type ? dotnet_class_of_report(arena, line) : NULL;
    if (starts_with(line, benchmark))
        reader->type =
            arena_copy_part(arena, line + strlen(benchmark), strcspn(line + strlen(benchmark), "."));
    else if (exported && ends_with(exported, reader->type))
        reader->type = exported;
}

bool dotnet_read_tables(struct harness *harness)
{
    struct arena *arena = harness->sink->arena;
    const struct source plain = ci_log_strip(harness->source, arena);
    struct harness in_plain = *harness;
    in_plain.source = &plain;
    struct reader reader = {.harness = &in_plain, .type = dotnet_class_of_report(arena, plain.path)};
    struct splitter splitter = splitter_start(&plain, arena, '|');
    while (*splitter.next) {
        const char *line = ci_log_line(arena, splitter.next).text;
        in_plain.at = splitter.next;
        if ((splitter.separator = dotnet_header_separator(line))) {
            if (!dotnet_table_load(&reader.table, &splitter, harness->diag) || !read_table(&reader))
                return false;
            continue;
        }
        if (dotnet_is_like_row(&reader.table, line))
            SINK_NOTICE(harness->sink, harness_locate(&in_plain),
                        "left out a row that is apart from its table");
        read_environment(&in_plain, line);
        read_class(&reader, line);
        splitter.next = next_line(splitter.next);
    }
    return reader.table.width ||
           HARNESS_FAIL(harness, "expected a table of BenchmarkDotNet, with the columns Method and Mean");
}
