#include "src/import/harnesses/google/rows.h"

#include <math.h>
#include <string.h>

#include "src/import/harnesses/google/counters.h"

/* The two times come first, and take their unit from the row. */
static const struct metric_spec built_in_metrics[] = {
    {"real_time", "s", BETTER_LOWER, MEASURED, IMPORTANCE_HEADLINE},
    {"cpu_time", "s", BETTER_LOWER, MEASURED, IMPORTANCE_MINOR},
    {"bytes_per_second", "B/s", BETTER_HIGHER, MEASURED, IMPORTANCE_MINOR},
    {"items_per_second", "items/s", BETTER_HIGHER, MEASURED, IMPORTANCE_MINOR},
    {"allocs_per_iter", NULL, BETTER_LOWER, EXACT, IMPORTANCE_NORMAL},
    {"max_bytes_used", "B", BETTER_LOWER, EXACT, IMPORTANCE_NORMAL},
    {"total_allocated_bytes", "B", BETTER_LOWER, EXACT, IMPORTANCE_MINOR},
    {"net_heap_growth", "B", BETTER_LOWER, EXACT, IMPORTANCE_MINOR},
};

/* The rows of one benchmark, which need not be adjacent. */
struct benchmark {
    const char *test;
    VEC(struct google_row *) repetitions;
    struct google_row *mean, *median, *stddev;
};

void google_add_value(struct arena *arena, struct google_row *row, const char *column, const char *time_unit,
                      double number)
{
    size_t i = 0;
    while (i < COUNT_OF(built_in_metrics) && !text_equal(built_in_metrics[i].name, column))
        i++;
    struct metric_spec metric =
        i < COUNT_OF(built_in_metrics) ? built_in_metrics[i] : google_metric_for_counter(column);
    if (i < GOOGLE_TIME_COUNT)
        metric.unit = time_unit;
    const enum google_kind kind = i < GOOGLE_TIME_COUNT            ? GOOGLE_TIME
                                  : i < COUNT_OF(built_in_metrics) ? GOOGLE_BUILT_IN
                                                                   : GOOGLE_COUNTER;
    *PUSH(arena, &row->values) = (struct google_value){metric, number, kind};
}

void google_add_context(struct harness *harness, const char *key, const char *value)
{
    struct sink *sink = harness->sink;
    struct run *run = harness->run;
    int64_t time;
    if (!value || is_one_of(key, "load_avg|mhz_per_cpu|json_schema_version"))
        return;
    if (text_equal(key, "host_name"))
        run->machine = arena_copy(sink->arena, value);
    else if (!run->order && is_revision_key(key))
        run->order = arena_copy(sink->arena, value);
    else if (is_one_of(key, "num_cpus|caches|cpu_scaling_enabled|aslr_enabled"))
        sink_add_parameter(sink, run, SCOPE_MACHINE, key, value);
    else if (!text_equal(key, "date"))
        sink_add_parameter(sink, run, SCOPE_RUN, key, value);
    else if (date_parse(value, harness->source->options->date_order, &time) == DATE_OK)
        run->time = time;
    else
        SINK_NOTICE(sink, harness_locate(harness),
                    "left out the unclear date \"%.60s\"; --date-order may settle it", value);
}

void google_read_context_line(struct harness *harness, struct google_context *context, char *line)
{
    const char *above = context->line_above;
    char *after_key = line + strcspn(line, ": ");
    if (!context->has_begun && starts_with(line, "Running ") && above && is_digit(*above)) {
        context->has_begun = true;
        google_add_context(harness, "date", above);
        google_add_context(harness, "executable", line + strlen("Running "));
    } else if (context->has_begun && starts_with(after_key, ": ")) {
        *after_key = '\0';
        google_add_context(harness, line, trim(after_key + 1));
    }
    context->line_above = line;
}

/* What follows `base` and "_" in row `i`'s name; NULL if no such row or name, or if its kind is known. */
static const char *suffix_at(const struct google_rows *rows, size_t i, const char *base)
{
    const char *name = i < rows->count && !rows->items[i].is_kind_known ? rows->items[i].name : NULL;
    return name && starts_with(name, base) && name[strlen(base)] == '_' ? name + strlen(base) + 1 : NULL;
}

/* If row `i` is an unmarked mean, its benchmark's name; else NULL. A benchmark's own name may end in "_mean",
 * so a stddev must follow the row or, at the end of a file, two repetitions must precede it. */
static const char *benchmark_of_mean(struct arena *arena, const struct google_rows *rows, size_t i)
{
    const struct google_row *row = &rows->items[i];
    if (row->is_kind_known || !ends_with(row->name, "_mean"))
        return NULL;
    const char *base = arena_copy_part(arena, row->name, strlen(row->name) - strlen("_mean"));
    const bool has_median = text_equal(suffix_at(rows, i + 1, base), "median");
    const size_t after = i + 1 + has_median;
    if (after == rows->count)
        return i >= 2 && text_equal(row[-1].name, base) && text_equal(row[-2].name, base) ? base : NULL;
    const bool counts_alike = !islessgreater(rows->items[after].iterations, row->iterations);
    return counts_alike && text_equal(suffix_at(rows, after, base), "stddev") ? base : NULL;
}

/* Marks the mean at `first` and the statistics after it as such, and renames them `base`. A statistic that
 * the user defined is known by having the mean's `iterations`. */
static void mark_statistics(struct arena *arena, struct google_rows *rows, size_t first, const char *base)
{
    struct google_row *mean = &rows->items[first];
    const char *suffix = "mean";
    for (size_t i = first; suffix; suffix = suffix_at(rows, ++i, base)) {
        struct google_row *row = &rows->items[i];
        if (i > first && !is_one_of(suffix, "median|stddev|cv") &&
            (row->iterations != mean->iterations || benchmark_of_mean(arena, rows, i)))
            return;
        if (text_equal(suffix, "cv")) /* versions that write it count repetitions as iterations */
            mean->repetitions = row->iterations;
        row->name = base;
        row->statistic = suffix;
        row->is_kind_known = true;
    }
}

static bool is_complexity_fit(const struct google_row *row)
{
    if (row->is_kind_known)
        return row->statistic && is_one_of(row->statistic, "BigO|RMS");
    return (ends_with(row->name, "_BigO") || ends_with(row->name, "_RMS")) && !(row->iterations > 0);
}

static bool check_time_unit(const struct harness *harness, const struct google_row *row)
{
    for (size_t i = 0; i < row->values.count; i++) {
        const struct metric_spec *metric = &row->values.items[i].metric;
        if (text_equal(metric->name, built_in_metrics[0].name) && !is_one_of(metric->unit, "ns|us|ms|s"))
            return HARNESS_FAIL(harness, "expected a time_unit of ns, us, ms or s, found \"%.40s\"",
                                metric->unit);
    }
    return true;
}

/* Stores the row's failure or skip, or keeps a repetition, mean, median or stddev. Checks its time unit. */
static bool add_to_benchmark(struct harness *harness, struct benchmark *benchmark, struct google_row *row)
{
    if (row->status != STATUS_PASS) {
        harness_add_status(harness, &built_in_metrics[0], row->status);
        return true;
    }
    if (!row->statistic)
        *PUSH(harness->sink->arena, &benchmark->repetitions) = row;
    else if (text_equal(row->statistic, "mean"))
        benchmark->mean = row;
    else if (text_equal(row->statistic, "median"))
        benchmark->median = row;
    else if (text_equal(row->statistic, "stddev"))
        benchmark->stddev = row;
    else /* a ratio such as cv has no unit of time */
        return true;
    return check_time_unit(harness, row);
}

static bool store_repetitions(struct harness *harness, const struct benchmark *benchmark)
{
    google_classify_counters(benchmark->repetitions.items, benchmark->repetitions.count);
    for (size_t i = 0; i < benchmark->repetitions.count; i++) {
        const struct google_row *row = benchmark->repetitions.items[i];
        harness->node = row->node;
        harness->at = row->at;
        for (size_t j = 0; j < row->values.count; j++)
            if (!harness_add_sample(harness, &row->values.items[j].metric, row->values.items[j].number))
                return false;
    }
    return true;
}

static bool store_summary(struct harness *harness, const struct benchmark *benchmark)
{
    struct google_row *centre = benchmark->median ? benchmark->median : benchmark->mean;
    const struct google_row *spread = benchmark->stddev;
    if (!centre)
        return true;
    google_classify_counters(&centre, 1);
    harness->node = centre->node;
    harness->at = centre->at;
    for (size_t i = 0; i < centre->values.count; i++) {
        const struct google_value *value = &centre->values.items[i];
        const struct google_value *stddev =
            spread && i < spread->values.count ? &spread->values.items[i] : NULL;
        const bool matches = stddev && text_equal(stddev->metric.name, value->metric.name) &&
                             text_equal(stddev->metric.unit, value->metric.unit);
        if (!harness_add_summary(
                harness, &value->metric, benchmark->median ? STATISTIC_MEDIAN : STATISTIC_MEAN, value->number,
                (benchmark->mean ? benchmark->mean : centre)->repetitions, matches ? stddev->number : NAN))
            return false;
    }
    return true;
}

/* Makes parameters of the KEY:VALUE parts of the test's name. Parts end at slashes, spaces and brackets. */
static void add_name_parameters(struct harness *harness)
{
    char *rest = arena_copy_part(harness->sink->arena, harness->test, strnlen(harness->test, MAX_NAME_BYTES));
    while (rest)
        harness_parse_test_parameter(harness, strsep(&rest, "/ ()[],"), ":");
}

bool google_store_rows(struct harness *harness, struct google_rows *rows)
{
    struct arena *arena = harness->sink->arena;
    struct interner keys = {0};
    VEC(struct benchmark) benchmarks = {0};
    for (size_t i = 0; i < rows->count; i++) {
        struct google_row *row = &rows->items[i];
        const char *base = benchmark_of_mean(arena, rows, i);
        if (base)
            mark_statistics(arena, rows, i, base);
        if (is_complexity_fit(row))
            continue;
        harness->node = row->node;
        harness->at = row->at;
        const uint32_t number =
            intern(arena, &keys,
                   row->instance ? arena_printf(arena, "%s\n%s", row->name, row->instance) : row->name);
        if (number >= benchmarks.count) {
            harness_begin_test(harness, row->name);
            add_name_parameters(harness);
            PUSH(arena, &benchmarks)->test = harness->test;
        }
        harness->test = benchmarks.items[number].test;
        if (!add_to_benchmark(harness, &benchmarks.items[number], row))
            return false;
    }
    for (size_t i = 0; i < benchmarks.count; i++) {
        const struct benchmark *benchmark = &benchmarks.items[i];
        harness->test = benchmark->test;
        if (!(benchmark->repetitions.count ? store_repetitions(harness, benchmark)
                                           : store_summary(harness, benchmark)))
            return false;
    }
    return true;
}
