#include "src/model/paired_run.h"

#include <math.h>

#include "src/base/text.h"

#define ID_KEY PAIRS_PARAMETER_PREFIX "id"
#define SIDE_KEY PAIRS_PARAMETER_PREFIX "side"
#define TESTED_ROWS_KEY PAIRS_PARAMETER_PREFIX "tested_rows"
#define FAILURES_KEY PAIRS_PARAMETER_PREFIX "failures"
#define THRESHOLD_KEY PAIRS_PARAMETER_PREFIX "threshold"
#define EXCEPTION_PREFIX THRESHOLD_KEY ":" /* and then the name of a metric */

enum { MAX_FAILURES = 10000 }; /* far more than any measuring has pairs */

static void add_parameter(struct arena *arena, struct parameters *parameters, const char *key,
                          const char *value)
{
    *PUSH(arena, parameters) = (struct parameter){SCOPE_RUN, key, arena_copy(arena, value)};
}

void paired_run_add_parameters(struct arena *arena, const struct paired_run *paired,
                               struct parameters *parameters)
{
    add_parameter(arena, parameters, ID_KEY, paired->id);
    add_parameter(arena, parameters, SIDE_KEY, paired->is_new ? "new" : "old");
    add_parameter(arena, parameters, TESTED_ROWS_KEY, arena_printf(arena, "%zu", paired->tested_rows));
    add_parameter(arena, parameters, THRESHOLD_KEY, number_exact(paired->threshold).text);
    if (paired->failures)
        add_parameter(arena, parameters, FAILURES_KEY, arena_printf(arena, "%zu", paired->failures));
    for (size_t i = 0; i < paired->exceptions.count; i++)
        add_parameter(arena, parameters,
                      arena_printf(arena, EXCEPTION_PREFIX "%s", paired->exceptions.items[i].metric),
                      number_exact(paired->exceptions.items[i].threshold).text);
}

/* Reads a finite number that is not negative. `text` may be NULL. */
static bool parse_magnitude(const char *text, double *value)
{
    return text && number_parse(text, value) && isfinite(*value) && *value >= 0;
}

const struct paired_run *paired_run_parse(struct arena *arena, const struct parameters *parameters)
{
    struct paired_run *paired = NEW(arena, struct paired_run, 1);
    const char *side = parameters_find(parameters, SIDE_KEY);
    const char *failures_text = parameters_find(parameters, FAILURES_KEY);
    double rows, failures = 0;
    paired->id = parameters_find(parameters, ID_KEY);
    paired->is_new = text_equal(side, "new");
    if (!paired->id || !(paired->is_new || text_equal(side, "old")) ||
        !parse_magnitude(parameters_find(parameters, THRESHOLD_KEY), &paired->threshold) ||
        !parse_magnitude(parameters_find(parameters, TESTED_ROWS_KEY), &rows) || rows < 1 ||
        rows > INT32_MAX || rows != floor(rows))
        return NULL;
    if (failures_text && (!parse_magnitude(failures_text, &failures) || failures > MAX_FAILURES))
        return NULL;
    paired->failures = (size_t)failures;
    paired->tested_rows = (size_t)rows;
    for (size_t i = 0; i < parameters->count; i++) {
        if (!starts_with(parameters->items[i].key, EXCEPTION_PREFIX))
            continue;
        struct metric_threshold *exception = PUSH(arena, &paired->exceptions);
        exception->metric = parameters->items[i].key + strlen(EXCEPTION_PREFIX);
        if (!parse_magnitude(parameters->items[i].value, &exception->threshold))
            return NULL;
    }
    return paired;
}

double paired_run_threshold(const struct paired_run *paired, const struct metric *metric)
{
    for (size_t i = 0; i < paired->exceptions.count; i++)
        if (text_equal(paired->exceptions.items[i].metric, metric->name))
            return paired->exceptions.items[i].threshold;
    return paired->threshold;
}

static const struct paired_run *only_paired_run(struct run_set run_set)
{
    const struct run_range runs = run_set_runs(run_set);
    return runs.first && runs.first + 1 == runs.end ? runs.first->paired : NULL;
}

const struct paired_run *run_sets_paired_run(struct run_set a, struct run_set b)
{
    const struct paired_run *left = only_paired_run(a), *right = only_paired_run(b);
    if (!left || !right || left->is_new == right->is_new || !text_equal(left->id, right->id))
        return NULL;
    return left->is_new ? left : right;
}
