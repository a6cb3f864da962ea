#include "ui/cli/commands/measure/measuring.h"

#include <unistd.h>

#include "src/base/clock.h"
#include "src/base/intern.h"
#include "ui/cli/commands/measure/arguments.h"
#include "ui/views/measure/progress.h"

/* An execution that the budget stopped is taken to hang if it had run so much longer than any other. */
enum { HANG_FACTOR = 5, MIN_HANG_MS = 500 };

static struct step_result build(void *context, size_t version, struct arena *arena)
{
    const struct executor runner = runner_executor(((struct measuring *)context)->runner);
    return runner.build(runner.context, version, arena);
}

/* The metric with the direction of the last --better that names it. */
static const struct metric *apply_directions(struct arena *arena, const struct settings *directions,
                                             const struct metric *metric)
{
    for (size_t i = directions->count; i-- > 0;) {
        if (!metric_has_name(metric, directions->items[i].metric))
            continue;
        struct metric *copy = NEW(arena, struct metric, 1);
        *copy = *metric;
        copy->better =
            (enum direction)find_word(directions->items[i].value, direction_names, DIRECTION_COUNT);
        return copy;
    }
    return metric;
}

static struct step_result execute(void *context, size_t version, const struct texts *tests,
                                  struct arena *arena, struct observations *observations)
{
    struct measuring *measuring = context;
    const struct executor runner = runner_executor(measuring->runner);
    const int64_t start_ms = now_ms();
    const struct step_result result = runner.execute(runner.context, version, tests, arena, observations);
    if (result.status == STEP_STOPPED)
        measuring->stopped_execution_ms = now_ms() - start_ms;
    else
        measuring->longest_execution_ms = MAX(measuring->longest_execution_ms, now_ms() - start_ms);
    for (struct observation *at = observations->items; at != observations->items + observations->count; at++)
        at->metric = apply_directions(arena, &measuring->job->options->directions, at->metric);
    return result;
}

static uint64_t random_seed(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return hash_word(hash_word(hash_word(0, (uint64_t)now.tv_sec), (uint64_t)now.tv_nsec),
                     (uint64_t)getpid());
}

bool measuring_open(struct measuring *measuring, struct job *job, bool is_bisection,
                    struct runner_hooks hooks, struct diag *diag)
{
    const struct options *options = job->options;
    *measuring = (struct measuring){
        .job = job,
        .options = {.criteria = &options->criteria, .selection = options->selection, .seed = random_seed()},
        .comparison.versions = {[SIDE_OLD] = 0, [SIDE_NEW] = 1}};
    if (!runner_spec_parse(job, is_bisection, &measuring->spec, diag))
        return false;
    measuring->spec.hooks = hooks;
    measuring->runner = runner_open(job->arena, &measuring->spec, diag);
    if (!measuring->runner)
        return false;
    measuring->versions = *runner_versions(measuring->runner);
    measuring->executor = (struct executor){measuring, measuring->versions.count, build, execute};
    return true;
}

void measuring_run(struct measuring *measuring)
{
    struct arena *arena = measuring->job->arena;
    if (measuring->spec.is_bisection)
        bisect_search(arena, &measuring->executor, &measuring->options, &measuring->bisection);
    else
        paired_measure(arena, &measuring->executor, &measuring->options, &measuring->comparison);
}

bool measuring_can_resume(const struct measuring *measuring)
{
    const struct bisection *bisection = &measuring->bisection;
    return measuring->spec.is_bisection &&
           (bisection->phase != PHASE_DONE || bisection->end.status == STEP_STOPPED);
}

void measuring_close(struct measuring *measuring)
{
    measuring->status = *runner_status(measuring->runner);
    runner_close(measuring->runner, measuring_can_resume(measuring));
    measuring->runner = NULL;
}

struct step_result measuring_last_step(const struct measuring *measuring, size_t *version)
{
    const struct paired_comparison *comparison = &measuring->comparison;
    *version = measuring->spec.is_bisection ? measuring->bisection.ending_version
                                            : comparison->versions[comparison->ending_side];
    return measuring->spec.is_bisection ? measuring->bisection.end : comparison->end;
}

struct paired_comparisons measuring_results(const struct measuring *measuring)
{
    struct paired_comparisons results = {0};
    if (!measuring->spec.is_bisection)
        *PUSH(measuring->job->arena, &results) = &measuring->comparison;
    for (size_t i = 0; i < measuring->bisection.findings.count; i++)
        *PUSH(measuring->job->arena, &results) = measuring->bisection.findings.items[i].comparison;
    return results;
}

/* Whether some shown row was measured often enough to be settled either way. */
static bool could_reach_verdict(const struct paired_comparison *comparison)
{
    for (size_t i = 0; i < comparison->rows.count; i++) {
        const struct paired_row *row = &comparison->rows.items[i];
        if (row->is_shown && row->judgement.pairs &&
            (row->judgement.verdict != VERDICT_UNSURE ||
             row->judgement.pairs >= fewest_pairs(comparison->tested_rows)))
            return true;
    }
    return false;
}

static const char *budget_obstacle(const struct measuring *measuring, const char *version)
{
    struct arena *arena = measuring->job->arena;
    const struct paired_comparison *first = measuring_results(measuring).items[0];
    const char *budget = elapsed_text(arena, measuring->spec.budget_ms);
    const int64_t stopped_ms = measuring->stopped_execution_ms;
    if (stopped_ms >= MIN_HANG_MS && stopped_ms > HANG_FACTOR * measuring->longest_execution_ms)
        return arena_printf(arena, "%s had not finished after %s, when the budget of %s ended", version,
                            elapsed_text(arena, stopped_ms), budget);
    if (could_reach_verdict(first))
        return NULL;
    if (measuring->status.activity != RUNNER_EXECUTING)
        return arena_printf(arena, "the budget of %s ended during the build of %s; say a longer --budget",
                            budget, version);
    return arena_printf(
        arena, "the budget of %s ended after %zu pair%s, and a verdict needs %zu; say a longer --budget",
        budget, first->pairs, plural(first->pairs), fewest_pairs(first->tested_rows));
}

/* A shown row that is still open without a single pair would be missing from the table. */
static const char *row_obstacle(struct arena *arena, const struct paired_comparison *comparison)
{
    for (size_t i = 0; i < comparison->rows.count; i++) {
        const struct paired_row *row = &comparison->rows.items[i];
        if (row->is_shown && row->judgement.verdict == VERDICT_UNSURE && !row->judgement.pairs)
            return arena_printf(arena, "no pair of executions measured %s (%s)", row->test,
                                row->metric->name);
    }
    return comparison->rows.count ? NULL : "--filter and --metric select none of the program's results";
}

const char *measuring_obstacle(const struct measuring *measuring)
{
    struct arena *arena = measuring->job->arena;
    size_t version;
    const struct step_result step = measuring_last_step(measuring, &version);
    const char *name = version_name(arena, &measuring->versions.items[version]);
    const enum stop_cause cause = step.status == STEP_STOPPED ? measuring->status.stop_cause : STOP_NONE;
    if (cause == STOP_USER)
        return "interrupted";
    if (step.status != STEP_DONE && cause != STOP_BUDGET)
        return arena_printf(arena, "%s: %s", name, step.reason);
    const char *obstacle = cause == STOP_BUDGET ? budget_obstacle(measuring, name) : NULL;
    return obstacle ? obstacle : row_obstacle(arena, measuring_results(measuring).items[0]);
}
