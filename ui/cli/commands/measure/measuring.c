#include "ui/cli/commands/measure/measuring.h"

#include <unistd.h>

#include "src/base/clock.h"
#include "src/base/intern.h"
#include "src/base/suggest.h"
#include "ui/cli/commands/measure/arguments.h"
#include "ui/cli/messages.h"
#include "ui/views/measure/advice.h"
#include "ui/views/measure/progress.h"

/* An execution that the budget stopped is taken to hang if it had run so much longer than any other. */
enum { HANG_FACTOR = 5, MIN_HANG_MS = 500 };

enum { MAX_LISTED_METRICS = 12, MAX_LISTED_TESTS = 5 };

static void estimate_search(struct measuring *measuring)
{
    const int64_t executions = (int64_t)runner_status(measuring->runner)->executions;
    const struct search_size size = {measuring->versions.count - 1, measuring->tests.count,
                                     measuring->total_execution_ms / MAX(executions, 1)};
    const char *notice =
        slow_suite_notice(measuring->job->arena, &measuring->spec, measuring->bisection.followed->test, size);
    if (notice)
        runner_add_notice(measuring->runner, notice);
    measuring->has_estimated_search = true;
}

static struct step_result build(void *context, size_t version, struct arena *arena)
{
    struct measuring *measuring = context;
    if (measuring->bisection.followed && !measuring->has_estimated_search) /* the first step after the ends */
        estimate_search(measuring);
    const struct executor runner = runner_executor(measuring->runner);
    const struct step_result result = runner.build(runner.context, version, arena);
    measuring->has_build_failed = result.status == STEP_FAILED;
    return result;
}

static bool has_metric(const struct measuring *measuring, const char *name)
{
    for (size_t i = 0; i < measuring->metrics.count; i++)
        if (metric_has_name(&measuring->metrics.items[i], name))
            return true;
    return false;
}

static void remember_metric(struct measuring *measuring, const struct metric *metric)
{
    struct arena *arena = measuring->job->arena;
    if (!has_metric(measuring, metric->name))
        *PUSH(arena, &measuring->metrics) =
            (struct metric){.name = arena_copy(arena, metric->name),
                            .title = arena_copy(arena, metric->title ? metric->title : metric->name)};
}

static void remember_tests(struct measuring *measuring, const struct observations *observations)
{
    struct arena *arena = measuring->job->arena;
    struct interner seen = {0};
    for (size_t i = 0; i < observations->count; i++)
        if (intern(arena, &seen, observations->items[i].test) == measuring->tests.count)
            *PUSH(arena, &measuring->tests) = arena_copy(arena, observations->items[i].test);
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
    const int64_t execution_ms = now_ms() - start_ms;
    if (result.status == STEP_STOPPED) {
        measuring->stopped_execution_ms = execution_ms;
    } else {
        measuring->longest_execution_ms = MAX(measuring->longest_execution_ms, execution_ms);
        measuring->total_execution_ms += execution_ms;
    }
    measuring->has_build_failed = false;
    if (!measuring->tests.count)
        remember_tests(measuring, observations);
    for (size_t i = 0; i < observations->count; i++) {
        const struct metric **metric = &observations->items[i].metric;
        remember_metric(measuring, *metric);
        *metric = apply_directions(arena, &measuring->job->options->directions, *metric);
    }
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
    for (size_t i = 0; i < measuring->bisection.findings.count; i++) {
        const struct bisect_finding *finding = &measuring->bisection.findings.items[i];
        runner_notice_identical_programs(measuring->runner, finding->good, finding->bad);
    }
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
    for (size_t i = 0; i < measuring->profile_notices.count; i++)
        *PUSH(measuring->job->arena, &measuring->status.notices) = measuring->profile_notices.items[i];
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

static const struct paired_comparison *first_result(const struct measuring *measuring)
{
    const struct bisection *bisection = &measuring->bisection;
    return bisection->findings.count ? bisection->findings.items->comparison : &measuring->comparison;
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
    const struct paired_comparison *first = first_result(measuring);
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

/* A misspelt --metric or --better would take rows out of the gate. */
static const char *metric_obstacle(const struct measuring *measuring)
{
    struct arena *arena = measuring->job->arena;
    const struct options *options = measuring->job->options;
    struct texts named = options->selection.metrics, reported = {0};
    named.capacity = named.count; /* so that names are added to a copy */
    for (size_t i = 0; i < options->directions.count; i++)
        *PUSH(arena, &named) = options->directions.items[i].metric;
    for (size_t i = 0; i < measuring->metrics.count; i++)
        *PUSH(arena, &reported) = measuring->metrics.items[i].name;
    for (size_t i = 0; i < named.count; i++)
        if (!has_metric(measuring, named.items[i]))
            return arena_printf(
                arena, "there is no metric \"%s\"; %s", named.items[i],
                did_you_mean(arena, named.items[i], &reported,
                             arena_printf(arena, "the program has %s",
                                          join_first_names(arena, reported, MAX_LISTED_METRICS))));
    return NULL;
}

/* Says what the program gives, if the selection leaves none of it. */
static const char *selection_obstacle(const struct measuring *measuring)
{
    struct arena *arena = measuring->job->arena;
    const struct pattern *filter = &measuring->job->options->filter;
    const char *of_metrics = metric_obstacle(measuring);
    if (first_result(measuring)->rows.count || !filter->text)
        return of_metrics;
    if (measuring->status.is_timing)
        return arena_printf(arena,
                            "--filter selects tests, but the program %s timed as a whole; drop --filter%s",
                            measuring->spec.is_timed ? "is" : "printed no results and was",
                            of_metrics ? " and --metric" : "");
    return of_metrics ? of_metrics
                      : arena_printf(arena, "--filter%s none of the program's results; its tests are %s",
                                     measuring->job->options->selection.metrics.count ? " and --metric select"
                                                                                      : " selects",
                                     join_first_names(arena, measuring->tests, MAX_LISTED_TESTS));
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
    return comparison->rows.count ? NULL : "the program has no result to compare";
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
    if (step.status == STEP_FAILED)
        return arena_printf(arena, "%s %s: %s", name,
                            measuring->has_build_failed ? "does not build" : "keeps failing", step.reason);
    if (step.status == STEP_STOPPED && cause != STOP_BUDGET)
        return arena_printf(arena, "%s: %s", name, step.reason);
    const char *obstacle = cause == STOP_BUDGET ? budget_obstacle(measuring, name) : NULL;
    obstacle = obstacle ? obstacle : selection_obstacle(measuring);
    return obstacle ? obstacle : row_obstacle(arena, first_result(measuring));
}

const struct runner_status *measuring_status(const struct measuring *measuring)
{
    return measuring->runner ? runner_status(measuring->runner) : &measuring->status;
}

struct progress measuring_progress(const struct measuring *measuring)
{
    const bool is_bisection = measuring->spec.is_bisection, is_done = !measuring->runner;
    return (struct progress){.versions = &measuring->versions,
                             .status = measuring_status(measuring),
                             .comparison =
                                 is_bisection ? measuring->bisection.comparison : &measuring->comparison,
                             .bisection = is_bisection ? &measuring->bisection : NULL,
                             .spec = &measuring->spec,
                             .options = &measuring->options,
                             .is_done = is_done,
                             .obstacle = is_done ? measuring_obstacle(measuring) : NULL};
}
