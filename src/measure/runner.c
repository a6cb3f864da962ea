#include "src/measure/runner.h"

#include "src/base/folder.h"
#include "src/base/path.h"
#include "src/export/redact.h"
#include "src/measure/checkouts.h"
#include "src/measure/program/checkout_paths.h"
#include "src/measure/program/placeholders.h"
#include "src/measure/test_selection.h"

enum { MAX_TIMED_NAME_BYTES = 200 };

struct prepared_version {
    bool is_tried;
    struct step_result build; /* once tried */
    struct subject subject;   /* once built */
};

struct runner {
    struct arena *arena;
    struct runner_spec spec;
    struct runner_status status;
    struct steps steps;
    struct executions executions;
    struct test_selection selection;

    struct checkouts *checkouts; /* NULL for two commands */
    struct versions versions;
    struct prepared_version *prepared; /* for each version */
};

/* The program's words if they make a fair name, without private paths, since a bundle may get the name. Two
 * commands have no words in common. */
static const char *timed_test_name(struct arena *arena, const struct texts *program)
{
    const char *name = redact_paths(arena, texts_join(arena, program, " "));
    bool is_fair = *name && strlen(name) <= MAX_TIMED_NAME_BYTES;
    for (const char *next = name; is_fair && *next;)
        is_fair = utf8_next(&next) >= ' ';
    return is_fair ? name : "command";
}

static void prepare_commands(struct runner *runner)
{
    struct invocation invocations[2];
    invocations_of_commands(runner->arena, runner->spec.commands, invocations);
    runner->prepared = NEW(runner->arena, struct prepared_version, 2);
    for (size_t i = 0; i < 2; i++) {
        PUSH(runner->arena, &runner->versions)->label = runner->spec.commands[i];
        runner->prepared[i] = (struct prepared_version){
            .is_tried = true, .subject = {runner->spec.commands[i], invocations[i]}};
    }
}

static void take_checkout_notices(struct runner *runner)
{
    const struct texts *notices = checkouts_notices(runner->checkouts);
    for (size_t i = 0; i < notices->count; i++)
        texts_add_once(runner->arena, &runner->status.notices, notices->items[i]);
}

static bool prepare_revisions(struct runner *runner, struct diag *diag)
{
    const struct runner_spec *spec = &runner->spec;
    if (!spec->program.count)
        return FAIL(diag, NOWHERE, "name the program to measure, after --");
    runner->checkouts = checkouts_open(runner->arena, spec->range, spec->is_bisection, spec->build, diag);
    if (!runner->checkouts)
        return false;
    take_checkout_notices(runner);
    runner->versions = *checkouts_versions(runner->checkouts);
    runner->prepared = NEW(runner->arena, struct prepared_version, runner->versions.count);
    return true;
}

bool runner_programs_are_identical(const struct runner *runner, size_t a, size_t b)
{
    const struct invocation *first = &runner->prepared[a].subject.invocation,
                            *second = &runner->prepared[b].subject.invocation;
    if (!first->file || !second->file || is_same_file(first->file, second->file) ||
        first->words.count != second->words.count)
        return false;
    for (size_t i = 1; !runner->checkouts && i < first->words.count; i++)
        if (!text_equal(first->words.items[i], second->words.items[i]))
            return false;
    return have_same_content(first->file, second->file);
}

static void notice_identical_ends(struct runner *runner)
{
    const size_t last = runner->versions.count - 1;
    if (runner_programs_are_identical(runner, 0, last))
        *PUSH(runner->arena, &runner->status.notices) = arena_printf(
            runner->arena,
            "the program files of %s and %s are identical; only what they load or run can differ",
            runner->versions.items[0].label, runner->versions.items[last].label);
}

static bool has_out_placeholder(struct arena *arena, const struct runner_spec *spec)
{
    if (spec->range)
        return words_have_placeholder(&spec->program, PLACEHOLDER_OUT);
    const struct texts first = shell_words(arena, spec->commands[0]),
                       second = shell_words(arena, spec->commands[1]);
    return words_have_placeholder(&first, PLACEHOLDER_OUT) ||
           words_have_placeholder(&second, PLACEHOLDER_OUT);
}

static bool open_launcher(struct runner *runner, struct diag *diag)
{
    const struct runner_spec *spec = &runner->spec;
    struct executions *executions = &runner->executions;
    const bool has_out = has_out_placeholder(runner->arena, spec);
    executions->method = spec->is_timed                                        ? METHOD_TIMING
                         : has_out || (spec->reading && spec->reading->format) ? METHOD_READING
                                                                               : METHOD_UNDECIDED;
    if (has_out && !out_file_open(&executions->out, runner->arena, diag))
        return false;
    if (launcher_open(&runner->steps.launcher, executions->out.folder, diag))
        return true;
    if (has_out)
        remove_tree(executions->out.folder);
    return false;
}

struct runner *runner_open(struct arena *arena, const struct runner_spec *spec, struct diag *diag)
{
    struct runner *runner = NEW(arena, struct runner, 1);
    *runner = (struct runner){
        arena,
        *spec,
        .steps = {&runner->spec, &runner->status},
        .executions = {arena, &runner->steps, .timed_test = timed_test_name(arena, &spec->program)},
        .selection = {&runner->executions},
    };
    if (!open_launcher(runner, diag))
        return NULL;
    if (!spec->range) {
        prepare_commands(runner);
        notice_identical_ends(runner);
    } else if (!prepare_revisions(runner, diag)) {
        runner_close(runner, true);
        return NULL;
    }
    steps_start_clock(&runner->steps);
    return runner;
}

static struct copy_paths paths_of(struct runner *runner, size_t version)
{
    return (struct copy_paths){checkouts_user_root(runner->checkouts),
                               checkouts_root(runner->checkouts, version),
                               checkouts_folder(runner->checkouts, version)};
}

static bool continue_copying(void *context, size_t bytes)
{
    (void)bytes;
    return steps_continue(context, 0);
}

static struct step_result run_build_command(struct runner *runner, size_t version, struct arena *arena)
{
    if (!steps_begin(&runner->steps, RUNNER_BUILDING, version))
        return steps_stopped(&runner->steps);
    const struct texts words = shell_words(arena, runner->spec.build);
    const struct invocation shell =
        invocation_in_copy(arena, &words, checkouts_folder(runner->checkouts, version));
    const struct launch launch = {
        shell.folder, shell.file, words, &shell.variables, {TO_OUTPUT_FILE, TO_OUTPUT_FILE}};
    struct launch_report report;
    const struct step_result result = steps_run(&runner->steps, &launch, arena, &report);
    runner->status.builds += result.status != STEP_STOPPED;
    return result;
}

static struct step_result copy_and_build(struct runner *runner, size_t version, struct arena *arena)
{
    const enum build_state state = checkouts_build_state(runner->checkouts, version);
    if (state != BUILD_UNTRIED)
        return state == BUILD_DONE
                   ? (struct step_result){.status = STEP_DONE}
                   : (struct step_result){STEP_FAILED, .reason = "failed in an earlier search"};
    struct diag diag;
    if (!steps_begin(&runner->steps, RUNNER_CHECKING_OUT, version))
        return steps_stopped(&runner->steps);
    if (!checkouts_copy(runner->checkouts, version, continue_copying, &runner->steps, &diag))
        return runner->status.stop_cause
                   ? steps_stopped(&runner->steps)
                   : (struct step_result){STEP_FAILED, .reason = arena_printf(
                                                           arena, "could not be checked out: %s", diag.text)};
    const struct step_result result = runner->spec.build ? run_build_command(runner, version, arena)
                                                         : (struct step_result){.status = STEP_DONE};
    if (result.status != STEP_STOPPED)
        checkouts_record_build(runner->checkouts, version,
                               result.status == STEP_DONE ? BUILD_DONE : BUILD_FAILED);
    return result;
}

static struct step_result build_version(void *context, size_t version, struct arena *arena)
{
    struct runner *runner = context;
    struct prepared_version *prepared = &runner->prepared[version];
    if (prepared->is_tried)
        return step_result_copy(arena, prepared->build);
    const struct step_result result = copy_and_build(runner, version, arena);
    take_checkout_notices(runner);
    prepared->is_tried = result.status != STEP_STOPPED;
    prepared->build = step_result_copy(runner->arena, result);
    if (result.status != STEP_DONE)
        return result;
    const struct copy_paths paths = paths_of(runner, version);
    prepared->subject =
        (struct subject){runner->versions.items[version].label,
                         .invocation = invocation_of_revision(runner->arena, &runner->spec.program, &paths,
                                                              &runner->status.notices)};
    if (version == 0 || version == runner->versions.count - 1)
        notice_identical_ends(runner);
    return result;
}

/* Adds the likely cause to the reason why a revision's program failed, or was not found. */
static const char *explain_failure(struct runner *runner, size_t version, struct arena *arena,
                                   const char *reason)
{
    const struct copy_paths paths = paths_of(runner, version);
    const char *missing = find_file_missing_from_copy(arena, &runner->spec.program, &paths);
    const bool lacks_program =
        !runner->prepared[version].subject.invocation.file && strchr(runner->spec.program.items[0], '/');
    if (missing)
        return arena_printf(arena,
                            "%s; %s is in your checkout but not in this revision, whose copy has no ignored "
                            "files; %s",
                            reason, missing,
                            runner->spec.build ? "have --build make or copy it"
                                               : "say how to make it with --build");
    return lacks_program ? arena_printf(arena, "%s; %s", reason,
                                        runner->spec.build ? "the build did not make it"
                                                           : "say how to make it with --build")
                         : reason;
}

static struct step_result program_not_found(const struct runner *runner, struct arena *arena)
{
    const char *name = runner->spec.program.items[0];
    return (struct step_result){
        STEP_FAILED, .reason = arena_printf(arena, "could not start: %s %s", name,
                                            strchr(name, '/') ? "does not exist" : "is not on the PATH")};
}

static struct step_result execute_version(void *context, size_t version, const struct texts *tests,
                                          struct arena *arena, struct observations *observations)
{
    struct runner *runner = context;
    struct subject *subject = &runner->prepared[version].subject;
    if (!steps_begin(&runner->steps, RUNNER_EXECUTING, version))
        return steps_stopped(&runner->steps);
    struct step_result result = subject->invocation.file ? test_selection_execute(&runner->selection, subject,
                                                                                  tests, arena, observations)
                                                         : program_not_found(runner, arena);
    if (result.status == STEP_FAILED && runner->checkouts && !subject->has_succeeded)
        result.reason = explain_failure(runner, version, arena, result.reason);
    return result;
}

struct step_result runner_execute_under(struct runner *runner, size_t version, const struct texts *prefix,
                                        const struct texts *tests, struct arena *arena,
                                        struct execution_summary *summary)
{
    struct subject *subject = &runner->prepared[version].subject;
    const enum stop_cause earlier_cause = runner->status.stop_cause;
    if (earlier_cause == STOP_BUDGET)
        runner->status.stop_cause = STOP_NONE;
    runner->steps.spent_ms = 0;
    const struct step_result result =
        !steps_begin(&runner->steps, RUNNER_PROFILING, version) ? steps_stopped(&runner->steps)
        : !subject->invocation.file
            ? (struct step_result){STEP_FAILED, .reason = "has no program"}
            : executions_run_under(&runner->executions, subject, prefix,
                                   test_selection_filter(&runner->selection, tests, arena), arena, summary);
    if (!runner->status.stop_cause)
        runner->status.stop_cause = earlier_cause;
    return result;
}

const struct versions *runner_versions(const struct runner *runner)
{
    return &runner->versions;
}

const struct runner_status *runner_status(const struct runner *runner)
{
    return &runner->status;
}

struct executor runner_executor(struct runner *runner)
{
    return (struct executor){runner, runner->versions.count, build_version, execute_version};
}

void runner_close(struct runner *runner, bool keeps_builds)
{
    launcher_close(&runner->steps.launcher);
    if (runner->executions.out.folder)
        remove_tree(runner->executions.out.folder);
    if (runner->checkouts)
        checkouts_close(runner->checkouts, keeps_builds);
}
