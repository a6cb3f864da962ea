/* hyperfine's --export-json. */
#include <math.h>

#include "src/import/harnesses/harness.h"

static const struct metric_spec wall_time = {"time", "s", BETTER_LOWER, MEASURED, IMPORTANCE_HEADLINE};
static const struct metric_spec memory = {"memory_usage", "B", BETTER_LOWER, MEASURED, IMPORTANCE_NORMAL};
static const struct metric_spec cpu_times[] = {
    {"user", "s", BETTER_LOWER, MEASURED, IMPORTANCE_MINOR},
    {"system", "s", BETTER_LOWER, MEASURED, IMPORTANCE_MINOR},
};

/* What the results of one command have in common. */
struct command {
    const char *parameters; /* the first result's, as text */
    bool parameters_vary;   /* between results, so the command alone does not tell them apart */
};

struct commands {
    struct interner names;
    VEC(struct command) all;
};

static bool recognise(const struct source *source)
{
    const cJSON *results = json_member(source->json, "results");
    return cJSON_IsArray(results) && json_string(results->child, "command") &&
           json_member(results->child, "mean");
}

static struct command *find_or_add_command(struct arena *arena, struct commands *commands,
                                           const cJSON *result)
{
    const uint32_t number = intern(arena, &commands->names, json_string(result, "command"));
    if (number >= commands->all.count)
        PUSH(arena, &commands->all)->parameters = json_text(arena, json_member(result, "parameters"));
    return &commands->all.items[number];
}

/* Begins the command's test, with its parameters. If `name_has_parameters`, it is called "COMMAND (n=1)". */
static void begin_test(struct harness *harness, const cJSON *result, bool name_has_parameters)
{
    struct arena *arena = harness->sink->arena;
    const cJSON *parameters = json_member(result, "parameters");
    const cJSON *first = cJSON_IsObject(parameters) ? parameters->child : NULL;
    const char *name = json_string(result, "command");
    struct texts pairs = {0};
    for (const cJSON *item = first; item && name_has_parameters; item = item->next)
        if (!cJSON_IsNull(item))
            *PUSH(arena, &pairs) = arena_printf(arena, "%s=%s", item->string, json_text(arena, item));
    harness_begin_test(
        harness, pairs.count ? arena_printf(arena, "%s (%s)", name, texts_join(arena, &pairs, ", ")) : name);
    for (const cJSON *item = first; item; item = item->next)
        harness_add_test_parameter(harness, item->string, json_text(arena, item));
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
    if (count ? !harness_add_samples(harness, &wall_time, times)
              : !add_mean_if_present(harness, &wall_time, json_member(result, "mean"), 0, stddev))
        return false;
    if (has_failed_run(json_member(result, "exit_codes")))
        harness_add_status(harness, &wall_time, STATUS_FAIL);
    for (size_t i = 0; i < COUNT_OF(cpu_times); i++)
        if (!add_mean_if_present(harness, &cpu_times[i], json_member(result, cpu_times[i].name), count, NAN))
            return false;
    return true;
}

static bool read_json(const struct source *source, struct sink *sink, struct diag *diag)
{
    const cJSON *results = json_required_list(source, "results", diag);
    if (!results)
        return false;
    struct commands commands = {0};
    for (const cJSON *result = results->child; result; result = result->next) {
        const char *name = json_string(result, "command");
        if (!name || !*name)
            return json_fail_expected(source, result, "a result with a \"command\"", diag);
        struct command *command = find_or_add_command(sink->arena, &commands, result);
        if (!text_equal(command->parameters, json_text(sink->arena, json_member(result, "parameters"))))
            command->parameters_vary = true;
    }
    struct harness harness = {source, sink, diag, .run = sink_add_run(sink, NULL, NULL)};
    double peak = peaks_accumulate(results) ? 0 : NAN;
    for (const cJSON *result = results->child; result; result = result->next) {
        harness.node = result;
        begin_test(&harness, result, find_or_add_command(sink->arena, &commands, result)->parameters_vary);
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
