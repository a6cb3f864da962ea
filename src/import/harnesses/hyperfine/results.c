#include "src/import/harnesses/hyperfine/results.h"

#include <math.h>

#include "src/import/csv/summary_rows.h"
#include "src/import/harnesses/console.h"

const struct metric_spec hyperfine_wall_time = {"time", "s", BETTER_LOWER, MEASURED, IMPORTANCE_HEADLINE};
const struct metric_spec hyperfine_cpu_times[HYPERFINE_CPU_TIME_COUNT] = {
    {"user", "s", BETTER_LOWER, MEASURED, IMPORTANCE_MINOR},
    {"system", "s", BETTER_LOWER, MEASURED, IMPORTANCE_MINOR},
};

struct hyperfine_result *hyperfine_add_result(const struct harness *harness,
                                              struct hyperfine_results *results, const char *command)
{
    struct hyperfine_result *result = PUSH(harness->sink->arena, results);
    *result = (struct hyperfine_result){
        .command = command, .at = harness->at, .mean = NAN, .stddev = NAN, .cpu_times = {NAN, NAN}};
    return result;
}

bool hyperfine_skip_total(const struct harness *harness, struct row_totals *above, const char *name,
                          double mean, bool is_complete)
{
    const bool is_total = is_summary_word(name) && (!is_complete || row_totals_match(above, name, mean));
    if (is_total)
        SINK_NOTICE(harness->sink, harness_locate(harness), "skipped a row that sums up other rows");
    else
        row_totals_add(above, mean);
    return is_total;
}

static const char *parameters_text(struct arena *arena, const struct hyperfine_result *result)
{
    struct texts pairs = {0};
    for (size_t i = 0; i < result->parameters.count; i++)
        *PUSH(arena, &pairs) =
            arena_printf(arena, "%s=%s", result->parameters.items[i].key, result->parameters.items[i].value);
    return texts_join(arena, &pairs, ", ");
}

void hyperfine_find_varying_parameters(struct arena *arena, struct hyperfine_results *results)
{
    struct interner names = {0};
    VEC(struct command {
        const char *parameters; /* the first result's */
        bool parameters_vary;
    })
    commands = {0};
    for (size_t i = 0; i < results->count; i++) {
        const char *parameters = parameters_text(arena, &results->items[i]);
        const uint32_t number = intern(arena, &names, results->items[i].command);
        if (number >= commands.count)
            *PUSH(arena, &commands) = (struct command){parameters, false};
        commands.items[number].parameters_vary |= !text_equal(commands.items[number].parameters, parameters);
    }
    for (size_t i = 0; commands.items && i < results->count; i++)
        results->items[i].parameters_vary =
            commands.items[intern(arena, &names, results->items[i].command)].parameters_vary;
}

void hyperfine_begin_test(struct harness *harness, const struct hyperfine_result *result)
{
    struct arena *arena = harness->sink->arena;
    harness_begin_test(harness,
                       result->parameters_vary && result->parameters.count
                           ? arena_printf(arena, "%s (%s)", result->command, parameters_text(arena, result))
                           : result->command);
    for (size_t i = 0; i < result->parameters.count; i++)
        harness_add_test_parameter(harness, result->parameters.items[i].key,
                                   result->parameters.items[i].value);
}

static bool add_mean(struct harness *harness, const struct metric_spec *metric, double mean, double runs,
                     double stddev)
{
    return isnan(mean) || harness_add_summary(harness, metric, STATISTIC_MEAN, mean, runs, stddev);
}

/* A deviation of 0 is that of a single run, or was rounded away. */
bool hyperfine_store_summaries(struct harness *harness, struct hyperfine_results *results)
{
    hyperfine_find_varying_parameters(harness->sink->arena, results);
    for (size_t i = 0; i < results->count; i++) {
        const struct hyperfine_result *result = &results->items[i];
        harness->at = result->at;
        if (isnan(result->mean) && !result->has_failed) {
            console_notice_damaged(harness);
            continue;
        }
        hyperfine_begin_test(harness, result);
        if (!add_mean(harness, &hyperfine_wall_time, result->mean, result->runs,
                      result->stddev > 0 ? result->stddev : NAN))
            return false;
        if (result->has_failed)
            harness_add_status(harness, &hyperfine_wall_time, STATUS_FAIL);
        for (size_t j = 0; j < HYPERFINE_CPU_TIME_COUNT; j++)
            if (!add_mean(harness, &hyperfine_cpu_times[j], result->cpu_times[j], result->runs, NAN))
                return false;
    }
    return true;
}
