/* hyperfine's --export-json. */
#include <math.h>

#include "src/import/harnesses/hyperfine/results.h"

static const struct metric_spec memory = {"memory_usage", "B", BETTER_LOWER, MEASURED, IMPORTANCE_NORMAL};

static bool recognise(const struct source *source)
{
    const cJSON *results = json_member(source->json, "results");
    return cJSON_IsArray(results) && json_string(results->child, "command") &&
           json_member(results->child, "mean");
}

static void add_parameters(struct arena *arena, const cJSON *parameters, struct hyperfine_result *result)
{
    for (const cJSON *item = first_child(parameters); item && item->string; item = item->next)
        if (!cJSON_IsNull(item))
            *PUSH(arena, &result->parameters) =
                (struct test_parameter){.key = item->string, .value = json_text(arena, item)};
}

/* Whether any exit code is other than 0. A run that a signal ended has null for a code. */
static bool has_failed_run(const cJSON *codes)
{
    double number;
    for (const cJSON *code = first_child(codes); code; code = code->next)
        if (!json_number(code, &number) || number != 0)
            return true;
    return false;
}

static bool add_mean_if_present(struct harness *harness, const struct metric_spec *metric, const cJSON *mean,
                                double count, double stddev)
{
    double number;
    if (!mean || cJSON_IsNull(mean))
        return true;
    return json_number(mean, &number)
               ? harness_add_summary(harness, metric, STATISTIC_MEAN, number, count, stddev)
               : harness_fail_expected(harness, mean, "a number");
}

/* Whether each memory peak may cover all processes run so far, as on Unix. A peak that falls shows that each
 * run was measured alone. */
static bool peaks_accumulate(const cJSON *results)
{
    double highest = 0, bytes;
    for (const cJSON *result = results->child; result; result = result->next) {
        const cJSON *peaks = json_member(result, "memory_usage_byte");
        for (const cJSON *peak = first_child(peaks); peak; peak = peak->next) {
            if (!json_number(peak, &bytes))
                continue;
            if (bytes < highest)
                return false;
            highest = bytes;
        }
    }
    return true;
}

/* Adds the memory peaks as samples, and raises `*earlier_peak`, the highest of the earlier commands. A peak
 * equal to `*earlier_peak` says nothing of this command, and is left out. If it is NAN, all are kept. */
static bool read_memory(struct harness *harness, const cJSON *result, double *earlier_peak)
{
    const cJSON *peaks = json_member(result, "memory_usage_byte");
    if (!peaks || !cJSON_IsArray(peaks) || isnan(*earlier_peak))
        return harness_add_samples(harness, &memory, peaks);
    const double repeated = *earlier_peak;
    for (const cJSON *peak = peaks->child; peak; peak = peak->next) {
        double bytes;
        if (json_number(peak, &bytes) && bytes == repeated)
            continue;
        if (!harness_add_samples(harness, &memory, peak))
            return false;
        *earlier_peak = fmax(*earlier_peak, bytes);
    }
    return true;
}

static bool read_times_and_status(struct harness *harness, const cJSON *result)
{
    const cJSON *times = json_member(result, "times");
    const int32_t count = cJSON_GetArraySize(times);
    double stddev;
    json_number(json_member(result, "stddev"), &stddev);
    if (count ? !harness_add_samples(harness, &hyperfine_wall_time, times)
              : !add_mean_if_present(harness, &hyperfine_wall_time, json_member(result, "mean"), 0, stddev))
        return false;
    if (has_failed_run(json_member(result, "exit_codes")))
        harness_add_status(harness, &hyperfine_wall_time, STATUS_FAIL);
    for (size_t i = 0; i < HYPERFINE_CPU_TIME_COUNT; i++)
        if (!add_mean_if_present(harness, &hyperfine_cpu_times[i],
                                 json_member(result, hyperfine_cpu_times[i].name), count, NAN))
            return false;
    return true;
}

static bool read_json(const struct source *source, struct sink *sink, struct diag *diag)
{
    const cJSON *results = json_required_list(source, "results", diag);
    if (!results)
        return false;
    struct harness harness = {source, sink, diag, .run = sink_add_run(sink, NULL, NULL)};
    struct hyperfine_results commands = {0};
    for (const cJSON *result = results->child; result; result = result->next) {
        const char *name = json_string(result, "command");
        if (!name || !*name)
            return json_fail_expected(source, result, "a result with a \"command\"", diag);
        add_parameters(sink->arena, json_member(result, "parameters"),
                       hyperfine_add_result(&harness, &commands, name));
    }
    hyperfine_find_varying_parameters(sink->arena, &commands);
    const struct hyperfine_result *command = commands.items;
    double peak = peaks_accumulate(results) ? 0 : NAN;
    for (const cJSON *result = results->child; result; result = result->next) {
        harness.node = result;
        hyperfine_begin_test(&harness, command++);
        if (!read_times_and_status(&harness, result) || !read_memory(&harness, result, &peak))
            return false;
    }
    return true;
}

const struct format hyperfine_format = {
    .name = "hyperfine",
    .summary = "hyperfine's --export-json",
    .kind = FORMAT_JSON,
    .recognise = recognise,
    .read = read_json,
};
