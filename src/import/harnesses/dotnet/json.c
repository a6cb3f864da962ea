/* BenchmarkDotNet's JSON, full or brief. */
#include <math.h>

#include "src/import/harnesses/dotnet/cases.h"
#include "src/import/harnesses/dotnet/forms.h"

/* What a diagnoser measured for one case. */
struct figure {
    struct metric_spec metric;
    double value;
};

struct figures VEC_OF(struct figure);

bool dotnet_is_json(const struct source *source)
{
    return json_member(source->json, "HostEnvironmentInfo") &&
           cJSON_IsArray(json_member(source->json, "Benchmarks"));
}

static bool starts_with_key(const char *text)
{
    const char *end = text;
    while (is_letter(*end) || is_digit(*end) || *end == '_' || (uint8_t)*end >= 0x80)
        end++;
    return end > text && *end == '=';
}

/* Splits "A=1&B=x&y" in place. A value may hold the separator, since nothing is escaped. */
static struct parameters split_pairs(struct arena *arena, char *text, const char *separator)
{
    struct parameters pairs = {0};
    while (text && starts_with_key(text)) {
        char *value = strchr(text, '='), *end = value;
        while ((end = strstr(end + 1, separator)) && !starts_with_key(end + strlen(separator)))
            continue;
        *value++ = '\0';
        if (end)
            *end = '\0';
        *PUSH(arena, &pairs) = (struct parameter){.key = text, .value = trim(value)};
        text = end ? end + strlen(separator) : NULL;
    }
    return pairs;
}

/* Takes the job from "Class.Title: Id(Key=Value, Key=Value) [Parameter=Value]". */
static void read_job(struct arena *arena, struct dotnet_case *item, const char *display)
{
    const char *title = display ? strstr(display, arena_printf(arena, ".%s: ", item->title)) : NULL;
    if (!title)
        return;
    char *job = arena_copy(arena, title + strlen(item->title) + strlen(".: "));
    char *end = item->parameters.count
                    ? strstr(job, arena_printf(arena, " [%s=", item->parameters.items->key))
                    : NULL;
    if (end)
        *end = '\0';
    item->job = job = trim(job);
    char *settings = strchr(job, '(');
    while (settings && !starts_with_key(settings + 1))
        settings = strchr(settings + 1, '(');
    if (!settings || !ends_with(settings, ")"))
        return;
    settings[strlen(settings) - 1] = '\0';
    *settings = '\0';
    item->job_settings = split_pairs(arena, settings + 1, ", ");
}

static struct dotnet_case read_case(struct arena *arena, const cJSON *benchmark)
{
    const char *space = json_string(benchmark, "Namespace"), *type = json_string(benchmark, "Type"),
               *title = json_string(benchmark, "MethodTitle"), *method = json_string(benchmark, "Method"),
               *parameters = json_string(benchmark, "Parameters");
    struct dotnet_case item = {
        .type = space && *space && type ? arena_printf(arena, "%s.%s", space, type) : type,
        .title = title ? title : method,
        .method = method,
        .parameters = split_pairs(arena, arena_copy(arena, parameters ? parameters : ""), "&")};
    read_job(arena, &item, json_string(benchmark, "DisplayInfo"));
    return item;
}

static double number_or_nan(const cJSON *object, const char *key)
{
    double number;
    json_number(json_member(object, key), &number);
    return number;
}

/* Adds the iterations that the statistics are of. Older versions have them only in the full form, as the
 * measurements of the stage "Result"; their brief form has just the summary. */
static bool read_time(struct harness *harness, const cJSON *benchmark)
{
    const cJSON *statistics = json_member(benchmark, "Statistics"),
                *values = json_member(statistics, "OriginalValues");
    if (first_child(values))
        return harness_add_samples(harness, &dotnet_time, values);
    bool has_samples = false;
    for (const cJSON *item = first_child(json_member(benchmark, "Measurements")); item; item = item->next) {
        const char *stage = json_string(item, "IterationStage");
        if (!text_equal(stage ? stage : json_string(item, "IterationMode"), "Result"))
            continue;
        has_samples = true;
        if (!harness_add_sample(harness, &dotnet_time,
                                number_or_nan(item, "Nanoseconds") / number_or_nan(item, "Operations")))
            return false;
    }
    return has_samples || harness_add_summary(
                              harness, &dotnet_time, STATISTIC_MEAN, number_or_nan(statistics, "Mean"),
                              number_or_nan(statistics, "N"), number_or_nan(statistics, "StandardDeviation"));
}

static void add_figure_once(struct arena *arena, struct figures *figures, const char *title, double value)
{
    enum { MAX_FIGURES = 100 };
    const struct metric_spec metric = dotnet_metric(arena, title ? title : "");
    for (size_t i = 0; i < figures->count; i++)
        if (text_equal(figures->items[i].metric.name, metric.name))
            return;
    if (metric.name && isfinite(value) && value >= 0 && figures->count < MAX_FIGURES)
        *PUSH(arena, figures) = (struct figure){metric, value};
}

/* Both forms have "Memory", which counts no operations if it was not measured. Only the full has "Metrics".
 */
static struct figures read_figures(struct arena *arena, const cJSON *benchmark)
{
    struct figures figures = {0};
    const cJSON *memory = json_member(benchmark, "Memory");
    const double operations = number_or_nan(memory, "TotalOperations");
    if (operations > 0)
        add_figure_once(arena, &figures, "Allocated", number_or_nan(memory, "BytesAllocatedPerOperation"));
    for (int32_t generation = 0; operations > 0 && generation <= 2; generation++)
        add_figure_once(arena, &figures, arena_printf(arena, "Gen%d", generation),
                        number_or_nan(memory, arena_printf(arena, "Gen%dCollections", generation)) /
                            operations * 1000);
    for (const cJSON *item = first_child(json_member(benchmark, "Metrics")); item; item = item->next)
        add_figure_once(arena, &figures, json_string(json_member(item, "Descriptor"), "DisplayName"),
                        number_or_nan(item, "Value"));
    return figures;
}

/* The names of the metrics that the tables show: all but the generations that no case collects. */
static struct interner shown_metrics(struct arena *arena, const cJSON *benchmarks)
{
    struct interner names = {0};
    for (const cJSON *benchmark = benchmarks->child; benchmark; benchmark = benchmark->next) {
        const struct figures figures = read_figures(arena, benchmark);
        for (size_t i = 0; i < figures.count; i++)
            if (figures.items[i].value > 0 || !ends_with(figures.items[i].metric.name, "_collections"))
                intern(arena, &names, figures.items[i].metric.name);
    }
    return names;
}

static bool read_results(struct harness *harness, const cJSON *benchmark, const struct interner *shown)
{
    if (!cJSON_IsObject(json_member(benchmark, "Statistics"))) {
        harness_add_status(harness, &dotnet_time, STATUS_FAIL);
        return true;
    }
    const struct figures figures = read_figures(harness->sink->arena, benchmark);
    bool ok = read_time(harness, benchmark);
    for (size_t i = 0; ok && i < figures.count; i++)
        if (intern_find(shown, figures.items[i].metric.name) >= 0)
            ok = harness_add_sample(harness, &figures.items[i].metric, figures.items[i].value);
    return ok;
}

bool dotnet_read_json(struct harness *harness)
{
    struct arena *arena = harness->sink->arena;
    const cJSON *benchmarks = json_required_list(harness->source, "Benchmarks", harness->diag);
    if (!benchmarks)
        return false;
    if (!harness->run->parameters.count)
        harness_add_run_parameters(harness, SCOPE_MACHINE,
                                   json_member(harness->source->json, "HostEnvironmentInfo"),
                                   "BenchmarkDotNetCaption|ChronometerFrequency|HardwareTimerKind");
    struct dotnet_cases cases = {0};
    for (const cJSON *benchmark = benchmarks->child; benchmark; benchmark = benchmark->next) {
        if (!json_string(benchmark, "Method"))
            return harness_fail_expected(harness, benchmark, "a benchmark with a \"Method\"");
        *PUSH(arena, &cases) = read_case(arena, benchmark);
    }
    dotnet_name_cases(arena, &cases);
    const struct interner shown = shown_metrics(arena, benchmarks);
    const struct dotnet_case *item = cases.items;
    for (const cJSON *benchmark = benchmarks->child; benchmark; benchmark = benchmark->next) {
        harness->node = benchmark;
        dotnet_begin_test(harness, item++);
        if (!read_results(harness, benchmark, &shown))
            return false;
    }
    return true;
}
