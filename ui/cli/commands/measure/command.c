#include "ui/cli/commands/measure/command.h"

#include <unistd.h>

#include "ui/cli/commands/measure/profiling.h"
#include "ui/cli/commands/measure/saving.h"
#include "ui/cli/commands/measure/waiting.h"
#include "ui/cli/launch_explorer.h"
#include "ui/cli/messages.h"
#include "ui/cli/output.h"
#include "ui/term/signals.h"
#include "ui/tui/live.h"
#include "ui/views/measure/advice.h"
#include "ui/views/measure/findings.h"
#include "ui/views/measure/progress.h"

/* Prints the last lines that the step which ended the work had written, with their controls made visible. */
static void print_last_output(const struct measuring *measuring)
{
    struct arena *arena = measuring->job->arena;
    size_t version;
    const char *output = measuring_last_step(measuring, &version).output_end;
    if (!output || !*skip_blanks(output) || measuring->status.stop_cause == STOP_USER)
        return;
    message_print("the output of %s ends with:", version_name(arena, &measuring->versions.items[version]));
    for (char *rest = arena_copy(arena, output); rest && *rest;)
        message_print("  | %s", strsep(&rest, "\n"));
}

static void add_notices(const struct measuring *measuring, const char *obstacle)
{
    struct job *job = measuring->job;
    const struct paired_comparisons results = measuring_results(measuring);
    for (size_t i = 0; i < results.count && !output_is_human_readable(job); i++) {
        const char *failures = failures_text(job->arena, results.items[i], &measuring->versions);
        if (failures)
            workspace_notice(&job->workspace, "%s", failures);
    }
    if (obstacle) /* for JSON; the command prints it as its error */
        *PUSH(&job->workspace.arena, &job->workspace.notices) = obstacle;
    if (measuring->status.stop_cause == STOP_BUDGET && !obstacle)
        workspace_notice(&job->workspace, "stopped at the end of the budget of %s",
                         elapsed_text(job->arena, measuring->spec.budget_ms));
}

static void print_how_to_continue(const struct measuring *measuring)
{
    const struct bisection *bisection = &measuring->bisection;
    message_print("the %s are kept, but the same command measures everything again",
                  measuring->spec.build ? "builds" : "checkouts");
    for (size_t i = 0; i < bisection->findings.count; i++) {
        const char *range =
            reached_range_text(measuring->job->arena, &bisection->findings.items[i], &measuring->versions);
        if (range)
            message_print("to go on from where the search stopped, run `benchtop bisect %s` with the same "
                          "options and program",
                          range);
    }
}

static bool save_and_print(const struct measuring *measuring, const struct measure_command *command,
                           struct diag *diag)
{
    const char *obstacle = measuring_obstacle(measuring);
    add_notices(measuring, obstacle);
    const bool ok = saving_store(measuring, diag) && command->print(measuring, obstacle, diag);
    if (ok)
        profiling_print(measuring);
    fflush(stdout);
    if (obstacle)
        print_last_output(measuring);
    if (measuring_can_resume(measuring))
        print_how_to_continue(measuring);
    return ok && (!obstacle || FAIL(diag, NOWHERE, "%s", obstacle));
}

static bool wants_live_screen(const struct options *options)
{
    return isatty(STDIN_FILENO) && explorer_is_possible(options);
}

/* The runner opens before the checks, which read the cache and so make the process larger. It closes before
 * the live screen waits for the user. */
static bool measure(struct measuring *measuring, struct job *job, const struct measure_command *command,
                    struct waiting *waiting, struct diag *diag)
{
    struct live *live = wants_live_screen(job->options) ? NEW(job->arena, struct live, 1) : NULL;
    const struct runner_hooks hooks =
        live ? (struct runner_hooks){live, live_wait} : (struct runner_hooks){waiting, waiting_hook};
    if (!measuring_open(measuring, job, command->is_bisection, hooks, diag))
        return false;
    const bool ok = command->check(job, diag) && saving_check(job, diag) &&
                    (!live || live_open(live, measuring_progress(measuring),
                                        output_has_colour(job->options, true), diag));
    if (ok) {
        measuring_run(measuring);
        profiling_record(measuring);
    }
    progress_hide();
    measuring_close(measuring);
    if (ok && live)
        live_finish(live, measuring_progress(measuring), profiling_pairs(measuring));
    if (ok)
        waiting_give_notices(waiting);
    return ok;
}

bool measure_and_print(struct job *job, const struct measure_command *command, struct diag *diag)
{
    struct measuring measuring;
    struct waiting waiting = {.measuring = &measuring};
    waiting_begin(&waiting);
    const bool ok =
        measure(&measuring, job, command, &waiting, diag) && save_and_print(&measuring, command, diag);
    if (signals_peek(SIGNAL_END)) { /* waiting_end() will not return, so the dispatcher cannot do this */
        if (!ok)
            message_print("%s", diag->text);
        output_close(job, !ok);
    }
    waiting_end(&waiting);
    return ok;
}
