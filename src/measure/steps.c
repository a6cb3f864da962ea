#include "src/measure/steps.h"

#include <sys/wait.h>

#include "src/base/clock.h"
#include "src/measure/launcher/capture.h"

enum {
    WAIT_MS = 100,
    MAX_PAUSE_MS = 5000, /* if the clock is not read for longer, benchtop was suspended, as by Ctrl-Z */
};

void steps_start_clock(struct steps *steps)
{
    steps->clock_ms = now_ms();
}

static bool is_on_budget(const struct steps *steps)
{
    const enum runner_activity activity = steps->status->activity;
    return steps->spec->budget_ms > 0 && (steps->spec->budget_includes_builds ||
                                          (activity != RUNNER_CHECKING_OUT && activity != RUNNER_BUILDING));
}

static void advance_clock(struct steps *steps)
{
    const int64_t now = now_ms(), passed = now - steps->clock_ms > MAX_PAUSE_MS ? 0 : now - steps->clock_ms;
    steps->clock_ms = now;
    steps->status->elapsed_ms += passed;
    steps->spent_ms += is_on_budget(steps) ? passed : 0;
}

static bool check_budget(struct steps *steps)
{
    if (!steps->status->stop_cause && is_on_budget(steps) && steps->spent_ms >= steps->spec->budget_ms)
        steps->status->stop_cause = STOP_BUDGET;
    return !steps->status->stop_cause;
}

bool steps_begin(struct steps *steps, enum runner_activity activity, size_t version)
{
    advance_clock(steps);
    steps->status->activity = activity;
    steps->status->version = version;
    return check_budget(steps);
}

bool steps_continue(struct steps *steps, int32_t timeout_ms)
{
    const struct runner_hooks *hooks = &steps->spec->hooks;
    if (!hooks->wait)
        is_readable(steps->launcher.socket, timeout_ms);
    else if (!hooks->wait(hooks->context, steps->launcher.socket, timeout_ms))
        steps->status->stop_cause = STOP_USER;
    advance_clock(steps);
    return check_budget(steps);
}

struct step_result steps_stopped(const struct steps *steps)
{
    static const char *const reasons[] = {
        [STOP_BUDGET] = "was stopped by the budget",
        [STOP_USER] = "was interrupted",
        [STOP_ERROR] = "was stopped, since the process that starts the programs has died",
    };
    return (struct step_result){STEP_STOPPED, .reason = reasons[steps->status->stop_cause]};
}

static const char *output_end(const struct steps *steps, struct arena *arena)
{
    const char *output = capture_last_lines(arena, steps->launcher.captures[STANDARD_OUTPUT]),
               *errors = capture_last_lines(arena, steps->launcher.captures[STANDARD_ERROR]);
    return *output || *errors ? arena_printf(arena, "%s%s%s", output, *output && *errors ? "\n" : "", errors)
                              : NULL;
}

struct step_result steps_failure(const struct steps *steps, struct arena *arena, const char *reason)
{
    return (struct step_result){STEP_FAILED, reason, output_end(steps, arena)};
}

/* False if the launcher has died. */
static bool launch_and_wait(struct steps *steps, const struct launch *launch, struct arena *arena,
                            struct launch_report *report)
{
    if (!launcher_start(&steps->launcher, launch, arena))
        return false;
    while (steps_continue(steps, WAIT_MS) && !is_readable(steps->launcher.socket, 0))
        continue;
    if (steps->status->stop_cause)
        launcher_stop_program(&steps->launcher);
    return launcher_finish(&steps->launcher, report);
}

/* NULL if the program succeeded. */
static const char *failure_reason(struct arena *arena, const struct launch_report *report)
{
    const int status = report->wait_status;
    if (report->error)
        return arena_printf(arena, "could not start: %s", strerror(report->error));
    if (WIFSIGNALED(status))
        return arena_printf(arena, "was ended by signal %d (%s)", WTERMSIG(status),
                            strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) ? arena_printf(arena, "exited with status %d", WEXITSTATUS(status)) : NULL;
}

struct step_result steps_run(struct steps *steps, const struct launch *launch, struct arena *arena,
                             struct launch_report *report)
{
    *report = (struct launch_report){0};
    if (!launch_and_wait(steps, launch, arena, report) || (report->was_stopped && !steps->status->stop_cause))
        steps->status->stop_cause = STOP_ERROR;
    if (steps->status->stop_cause == STOP_ERROR || report->was_stopped) {
        struct step_result result = steps_stopped(steps);
        result.output_end = output_end(steps, arena);
        return result;
    }
    const char *reason = failure_reason(arena, report);
    return reason ? steps_failure(steps, arena, reason) : (struct step_result){STEP_DONE, NULL, NULL};
}
