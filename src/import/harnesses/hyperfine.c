/* hyperfine's --export-json. */
#include <math.h>

#include "src/import/format.h"
#include "src/import/harnesses/harness.h"

static const struct metric_spec wall_time = {"time", "s", BETTER_LOWER, MEASURED, IMPORTANCE_HEADLINE};
static const struct metric_spec memory = {"memory_usage", "B", BETTER_LOWER, MEASURED, IMPORTANCE_USUAL};
static const struct metric_spec cpu_times[] = {
    {"user", "s", BETTER_LOWER, MEASURED, IMPORTANCE_MINOR},
    {"system", "s", BETTER_LOWER, MEASURED, IMPORTANCE_MINOR},
};

/* What the results of one command have in common. */
struct command {
    const char *parameters; /* of the first, as text */
    bool varies;            /* another has other parameters, which the command does not show */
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

static struct command *command_of(struct arena *arena, struct commands *commands, const cJSON *result)
{
    const uint32_t number = intern(arena, &commands->names, json_string(result, "command"));
    if (number >= commands->all.count)
        PUSH(arena, &commands->all)->parameters = json_text(arena, json_member(result, "parameters"));
    return &commands->all.items[number];
}

static void begin_test(struct harness *harness, const cJSON *result, bool shows_parameters)
{
    struct arena *arena = harness->sink->arena;
    const cJSON *parameters = json_member(result, "parameters");
    const cJSON *first = cJSON_IsObject(parameters) ? parameters->child : NULL;
    const char *name = json_string(result, "command");
    struct texts pairs = {0};
    for (const cJSON *item = first; item && shows_parameters; item = item->next)
        if (!cJSON_IsNull(item))
            *PUSH(arena, &pairs) = arena_printf(arena, "%s=%s", item->string, json_text(arena, item));
    harness_begin_test(
        harness, pairs.count ? arena_printf(arena, "%s (%s)", name, texts_join(arena, &pairs, ", ")) : name);
    for (const cJSON *item = first; item; item = item->next)
        harness_test_parameter(harness, item->string, json_text(arena, item));
}

/* A run that a signal ended has null for a code. */
static bool has_failed(const cJSON *codes)
{
    double number;
    for (const cJSON *code = codes ? codes->child : NULL; code; code = code->next)
        if (!json_number(code, &number) || number != 0)
            return true;
    return false;
}

static bool read_mean(struct harness *harness, const struct metric_spec *metric, const cJSON *mean,
                      double count, double stddev)
{
    double number;
    if (!mean || cJSON_IsNull(mean))
        return true;
    return json_number(mean, &number)
               ? harness_summary(harness, metric, STATISTIC_MEAN, number, count, stddev)
               : json_expected(harness->source, mean, "a number", harness->diag);
}

/* On Unix, hyperfine reports the peak memory of all the processes that it has run so far. A figure that falls
 * shows that each run was measured alone. */
static bool peaks_accumulate(const cJSON *results)
{
    double highest = 0, bytes;
    for (const cJSON *result = results->child; result; result = result->next) {
        const cJSON *peaks = json_member(result, "memory_usage_byte");
        for (const cJSON *peak = peaks ? peaks->child : NULL; peak; peak = peak->next) {
            if (!json_number(peak, &bytes))
                continue;
            if (bytes < highest)
                return false;
            highest = bytes;
        }
    }
    return true;
}

/* A figure that only repeats `*earlier_peak`, that of the commands before, says nothing of this command and
 * is left out. With NAN there, every figure counts. */
static bool read_memory(struct harness *harness, const cJSON *result, double *earlier_peak)
{
    const cJSON *peaks = json_member(result, "memory_usage_byte");
    if (!peaks || !cJSON_IsArray(peaks) || isnan(*earlier_peak))
        return harness_samples(harness, &memory, peaks);
    const double repeated = *earlier_peak;
    for (const cJSON *peak = peaks->child; peak; peak = peak->next) {
        double bytes;
        if (json_number(peak, &bytes) && bytes == repeated)
            continue;
        if (!harness_samples(harness, &memory, peak))
            return false;
        *earlier_peak = fmax(*earlier_peak, bytes);
    }
    return true;
}

static bool read_times(struct harness *harness, const cJSON *result)
{
    const cJSON *times = json_member(result, "times");
    const int32_t count = cJSON_GetArraySize(times);
    double stddev;
    json_number(json_member(result, "stddev"), &stddev);
    if (count ? !harness_samples(harness, &wall_time, times)
              : !read_mean(harness, &wall_time, json_member(result, "mean"), 0, stddev))
        return false;
    if (has_failed(json_member(result, "exit_codes")))
        harness_status(harness, &wall_time, STATUS_FAIL);
    for (size_t i = 0; i < COUNT_OF(cpu_times); i++)
        if (!read_mean(harness, &cpu_times[i], json_member(result, cpu_times[i].name), count, NAN))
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
            return json_expected(source, result, "a result with a \"command\"", diag);
        struct command *command = command_of(sink->arena, &commands, result);
        if (!text_equal(command->parameters, json_text(sink->arena, json_member(result, "parameters"))))
            command->varies = true;
    }
    struct harness harness = {source, sink, diag, .run = sink_run(sink, NULL, NULL)};
    double peak = peaks_accumulate(results) ? 0 : NAN;
    for (const cJSON *result = results->child; result; result = result->next) {
        harness.node = result;
        begin_test(&harness, result, command_of(sink->arena, &commands, result)->varies);
        if (!read_times(&harness, result) || !read_memory(&harness, result, &peak))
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
