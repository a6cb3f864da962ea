#include "src/measure/runner.h"

#include "src/base/folder.h"
#include "src/base/path.h"
#include "src/export/redact.h"
#include "src/measure/program/placeholders.h"
#include "src/measure/revisions.h"
#include "src/measure/test_selection.h"

enum { MAX_TIMED_NAME_BYTES = 200 };

struct prepared_version {
    bool is_tried;
    struct step_result build;         /* once tried */
    struct measured_program measured; /* once built */
};

struct runner {
    struct arena *arena;
    struct runner_spec spec;
    struct runner_status status;
    struct steps steps;
    struct executions executions;
    struct test_selection selection;

    struct revisions revisions; /* unused for two commands */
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
            .is_tried = true, .measured = {runner->spec.commands[i], invocations[i]}};
    }
}

static bool prepare_revisions(struct runner *runner, struct diag *diag)
{
    if (!revisions_open(&runner->revisions, diag))
        return false;
    runner->versions = *checkouts_versions(runner->revisions.checkouts);
    runner->prepared = NEW(runner->arena, struct prepared_version, runner->versions.count);
    return true;
}

static bool are_programs_identical(const struct runner *runner, size_t a, size_t b)
{
    const struct invocation *first = &runner->prepared[a].measured.invocation,
                            *second = &runner->prepared[b].measured.invocation;
    if (!first->file || !second->file || is_same_file(first->file, second->file) ||
        first->words.count != second->words.count)
        return false;
    for (size_t i = 1; !runner->spec.range && i < first->words.count; i++)
        if (!text_equal(first->words.items[i], second->words.items[i]))
            return false;
    return have_same_content(first->file, second->file);
}

void runner_add_notice(struct runner *runner, const char *text)
{
    texts_add_once(runner->arena, &runner->status.notices, text);
}

void runner_notice_identical_programs(struct runner *runner, size_t a, size_t b)
{
    if (are_programs_identical(runner, a, b))
        runner_add_notice(
            runner,
            arena_printf(
                runner->arena,
                "The program files of %s and %s are identical; only what they load or run can differ.",
                runner->versions.items[a].label, runner->versions.items[b].label));
}

/* The words of the program, or of both commands. */
static struct texts all_words(struct arena *arena, const struct runner_spec *spec)
{
    if (spec->range)
        return spec->program;
    struct texts words = shell_arguments(arena, spec->commands[0]);
    const struct texts second = shell_arguments(arena, spec->commands[1]);
    for (size_t i = 0; i < second.count; i++)
        *PUSH(arena, &words) = second.items[i];
    return words;
}

static bool open_launcher(struct runner *runner, struct diag *diag)
{
    struct executions *executions = &runner->executions;
    const struct texts words = all_words(runner->arena, &runner->spec);
    const bool has_out = words_have_placeholder(&words, PLACEHOLDER_OUT);
    executions->method = method_stated_by(runner->arena, &runner->spec, &words);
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
        .revisions = {arena, &runner->steps},
    };
    if (!open_launcher(runner, diag))
        return NULL;
    if (!spec->range) {
        prepare_commands(runner);
        runner_notice_identical_programs(runner, 0, 1);
    } else if (!prepare_revisions(runner, diag)) {
        runner_close(runner, true);
        return NULL;
    }
    steps_start_clock(&runner->steps);
    return runner;
}

static struct step_result build_version(void *context, size_t version, struct arena *arena)
{
    struct runner *runner = context;
    struct prepared_version *prepared = &runner->prepared[version];
    if (prepared->is_tried)
        return step_result_copy(arena, prepared->build);
    const struct step_result result = revisions_build(&runner->revisions, version, arena);
    prepared->is_tried = result.status != STEP_STOPPED;
    prepared->build = step_result_copy(runner->arena, result);
    if (result.status != STEP_DONE)
        return result;
    prepared->measured =
        (struct measured_program){runner->versions.items[version].label,
                                  .invocation = revisions_invocation(&runner->revisions, version)};
    if (version == 0 || version == runner->versions.count - 1)
        runner_notice_identical_programs(runner, 0, runner->versions.count - 1);
    return result;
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
    struct measured_program *measured = &runner->prepared[version].measured;
    if (!steps_begin(&runner->steps, RUNNER_EXECUTING, version))
        return steps_stopped(&runner->steps);
    struct step_result result =
        measured->invocation.file
            ? test_selection_execute(&runner->selection, measured, tests, arena, observations)
            : program_not_found(runner, arena);
    if (result.status == STEP_FAILED && runner->spec.range && !measured->has_succeeded)
        result.reason = revisions_explain_failure(&runner->revisions, version, measured->invocation.file,
                                                  result.reason, arena);
    return result;
}

struct step_result runner_execute_under(struct runner *runner, size_t version, const struct texts *prefix,
                                        const struct texts *tests, struct arena *arena,
                                        struct execution_summary *summary)
{
    struct measured_program *measured = &runner->prepared[version].measured;
    const enum stop_cause earlier_cause = runner->status.stop_cause;
    if (earlier_cause == STOP_BUDGET)
        runner->status.stop_cause = STOP_NONE;
    runner->steps.spent_ms = 0;
    const struct step_result result =
        !steps_begin(&runner->steps, RUNNER_PROFILING, version) ? steps_stopped(&runner->steps)
        : !measured->invocation.file
            ? (struct step_result){STEP_FAILED, .reason = "has no program"}
            : executions_run_under(&runner->executions, measured, prefix,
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
    if (runner->revisions.checkouts)
        checkouts_close(runner->revisions.checkouts, keeps_builds);
}
