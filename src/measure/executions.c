#include "src/measure/executions.h"

#include <math.h>
#include <sys/wait.h>

#include "src/measure/launcher/capture.h"
#include "src/measure/program/observations.h"
#include "src/measure/program/placeholders.h"
#include "src/measure/program/reported_times.h"
#include "src/measure/program/results.h"

enum {
    MAX_KEPT_BYTES = 16 << 10, /* writing more of a timed program's stream to a file would add to its time */
    MAX_READER_NOTICES = 20,
    CONSTANT_EXECUTIONS = 8, /* in which not even a coarse clock is likely to give one time */
};

struct execution {
    struct executions *all;
    struct measured_program *measured;
    struct arena *arena;
    struct launch_report report;
    struct program_results results;
};

static const struct step_result done = {STEP_DONE, NULL, NULL};

enum measuring_method method_stated_by(struct arena *arena, const struct runner_spec *spec,
                                       const struct texts *words)
{
    /* These harnesses succeed without results if their filter matches nothing. Timing that would pass a gate.
     */
    static const char *const harness_options[] = {" --benchmark_", " -bench=", " -bench ", " -test.bench",
                                                  " cargo bench "};
    if (spec->is_timed)
        return METHOD_TIMING;
    const char *line = arena_printf(arena, " %s ", texts_join(arena, words, " "));
    bool expects_results = (spec->reading && spec->reading->format) ||
                           words_have_placeholder(words, PLACEHOLDER_OUT) ||
                           words_have_placeholder(words, PLACEHOLDER_TESTS);
    for (size_t i = 0; i < COUNT_OF(harness_options); i++)
        expects_results = expects_results || strstr(line, harness_options[i]);
    return expects_results ? METHOD_READING : METHOD_UNDECIDED;
}

PRINTF_LIKE(2, 3) static void add_notice(struct executions *all, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    texts_add_once(all->arena, &all->steps->status->notices, arena_vprintf(all->arena, format, args));
    va_end(args);
}

/* Notices that differ only in their numbers, such as positions and counts, are one. */
static void add_reader_notices(const struct execution *execution)
{
    struct executions *all = execution->all;
    const struct texts *notices = &execution->results.notices;
    for (size_t i = 0; i < notices->count && all->notice_keys.keys.count < MAX_READER_NOTICES; i++) {
        char *key = NEW(execution->arena, char, strlen(notices->items[i]) + 1), *end = key;
        for (const char *c = notices->items[i]; *c; c++)
            if (!is_digit(*c))
                *end++ = *c;
        const size_t known = all->notice_keys.keys.count;
        if (intern(all->arena, &all->notice_keys, key) == known)
            add_notice(all, "%s", notices->items[i]);
    }
}

static struct launch prepare_launch(const struct executions *all, const struct invocation *invocation,
                                    const char *filter, struct arena *arena)
{
    if (all->out.folder)
        out_file_clear(&all->out);
    const char *const values[PLACEHOLDER_COUNT] = {
        [PLACEHOLDER_OUT] = all->out.path, [PLACEHOLDER_TESTS] = filter};
    return (struct launch){
        invocation->folder,
        invocation->file,
        placeholders_fill(arena, &invocation->words, values),
        &invocation->variables,
        {all->is_discarded[STANDARD_OUTPUT] ? TO_NOWHERE : TO_OUTPUT_FILE,
         all->is_discarded[STANDARD_ERROR] ? TO_NOWHERE : TO_ERROR_FILE},
    };
}

/* Of --machine, --order and the like, none applies to one execution. */
static struct import_options reading_options(const struct executions *all)
{
    const struct import_options *stated = all->steps->spec->reading;
    struct import_options options = stated ? *stated : (struct import_options){0};
    options.machine = options.order = NULL;
    options.machine_by = (struct texts){0};
    return options;
}

static struct program_results read_out_file(struct execution *execution)
{
    const struct import_options options = reading_options(execution->all);
    struct file file;
    struct diag diag;
    return out_file_load(&execution->all->out, execution->arena, &file, &diag)
               ? results_read(execution->arena, &file, &options, true)
               : (struct program_results){RESULTS_FAULTY, .message = arena_copy(execution->arena, diag.text)};
}

/* Takes the stream that comes closest to holding results; of equals, standard output. */
static struct program_results read_streams(struct execution *execution)
{
    static const char *const names[OUTPUT_STREAM_COUNT] = {"stdout", "stderr"};
    const struct import_options options = reading_options(execution->all);
    struct program_results best = {RESULTS_NONE, .message = NULL};
    if (execution->report.is_truncated)
        return (struct program_results){RESULTS_DOUBTFUL,
                                        .message = "its output is over 64 MiB; {out} takes more"};
    for (size_t i = 0; i < OUTPUT_STREAM_COUNT && best.kind != RESULTS_READ; i++) {
        struct file file = {.path = names[i]};
        file.bytes = capture_read(execution->arena, execution->all->steps->launcher.captures[i], &file.size);
        if (!file.size)
            continue;
        const struct program_results results =
            results_read(execution->arena, &file, &options, options.format);
        if (!best.message || results.kind < best.kind)
            best = results;
    }
    if (best.kind != RESULTS_READ && !best.message)
        best.message = "it printed nothing";
    return best;
}

static void read_results(struct execution *execution)
{
    const bool has_out = words_have_placeholder(&execution->measured->invocation.words, PLACEHOLDER_OUT);
    execution->results = has_out ? read_out_file(execution) : read_streams(execution);
}

/* Harnesses such as Go's and Catch2 exit with a status other than 0 if one test fails and the others pass. */
static bool explains_exit_status(const struct observations *observations)
{
    size_t failed = 0;
    for (size_t i = 0; i < observations->count; i++)
        failed += isnan(observations->items[i].value) ? 1 : 0;
    return failed && failed < observations->count;
}

/* hyperfine and perf stat name a test after its command, which may differ between the versions. */
static void unify_command_names(struct executions *all, struct observations *observations)
{
    if (!starts_with(all->format, "hyperfine") && !starts_with(all->format, "perf-stat"))
        return;
    for (size_t i = 1; i < observations->count; i++)
        if (!text_equal(observations->items[i].test, observations->items[0].test))
            return;
    if (!all->only_command)
        all->only_command = arena_copy(all->arena, observations->items[0].test);
    for (size_t i = 0; i < observations->count; i++)
        observations->items[i].test = all->only_command;
}

/* If the first two executions print the same times, those may come from a file. They may also be a tie on a
 * coarse clock, so the results stay, and the program's own times join them. */
static void compare_first_times(const struct execution *execution, const struct interner *times)
{
    struct executions *all = execution->all;
    const struct measured_program *first = all->first_program;
    if (all->read_executions != 2 || !are_same_times(&first->first_times, times))
        return;
    all->is_also_timed = true;
    add_notice(all, "Two executions printed the same times, as if from a file, so the program is timed too; "
                    "--time or --from chooses one way.");
}

static void look_for_copied_times(const struct execution *execution, const struct observations *observations)
{
    struct executions *all = execution->all;
    struct measured_program *measured = execution->measured;
    const struct interner times =
        reported_times(measured->has_succeeded ? execution->arena : all->arena, observations);
    if (!measured->has_succeeded)
        measured->first_times = times;
    if (!all->read_executions++)
        all->first_program = measured;
    compare_first_times(execution, &times);
    measured->has_varied |= !are_same_times(&measured->first_times, &times);
    if (++measured->read_executions == CONSTANT_EXECUTIONS && !measured->has_varied)
        add_notice(all,
                   "%s always prints the same times, as if from a file; --time times the program instead.",
                   measured->label);
}

static struct step_result accept_results(struct execution *execution, struct observations *observations)
{
    struct executions *all = execution->all;
    all->is_reading_inferred |= all->method == METHOD_UNDECIDED;
    all->method = METHOD_READING;
    all->format = execution->results.format;
    *observations = execution->results.observations;
    unify_command_names(all, observations);
    add_reader_notices(execution);
    if (all->is_reading_inferred && !all->is_also_timed)
        look_for_copied_times(execution, observations);
    if (all->is_also_timed)
        observations_add_timing(execution->arena, observations, all->timed_test, &execution->report);
    return done;
}

static struct step_result accept_timing(struct execution *execution, struct observations *observations)
{
    struct executions *all = execution->all;
    const struct program_results *results = &execution->results;
    if (results->kind == RESULTS_DOUBTFUL)
        add_notice(all, "The program is timed, and its output is not read: %s.", results->message);
    else if (results->kind != RESULTS_NONE)
        add_notice(all, "%s prints results, but is timed like the first version, which prints none.",
                   execution->measured->label);
    all->method = METHOD_TIMING;
    all->steps->status->is_timing = true;
    for (size_t i = 0; i < OUTPUT_STREAM_COUNT; i++)
        all->is_discarded[i] |=
            execution->report.is_truncated || capture_size(all->steps->launcher.captures[i]) > MAX_KEPT_BYTES;
    *observations = (struct observations){0};
    observations_add_timing(execution->arena, observations, all->timed_test, &execution->report);
    return done;
}

/* For a program that exited with status 0. */
static struct step_result observe(struct execution *execution, struct observations *observations)
{
    struct executions *all = execution->all;
    if (all->method != METHOD_TIMING || !(execution->measured->has_succeeded || all->steps->spec->is_timed))
        read_results(execution);
    const enum results_kind kind = execution->results.kind;
    if (all->method == METHOD_TIMING || (!all->method && kind != RESULTS_READ && kind != RESULTS_FAULTY))
        return accept_timing(execution, observations);
    if (kind == RESULTS_READ)
        return accept_results(execution, observations);
    return steps_failure(all->steps, execution->arena,
                         arena_printf(execution->arena, "gave no results: %s%s", execution->results.message,
                                      all->format ? "" : " (--time times the program instead)"));
}

struct step_result executions_measure(struct executions *executions, struct measured_program *measured,
                                      const char *filter, struct arena *arena,
                                      struct observations *observations)
{
    struct execution execution = {executions, measured, arena, .results = {.kind = RESULTS_NONE}};
    const struct launch launch = prepare_launch(executions, &measured->invocation, filter, arena);
    struct step_result result = steps_run(executions->steps, &launch, arena, &execution.report);
    executions->steps->status->executions += result.status != STEP_STOPPED;
    if (result.status == STEP_DONE) {
        result = observe(&execution, observations);
    } else if (result.status == STEP_FAILED && executions->method != METHOD_TIMING &&
               !execution.report.error && WIFEXITED(execution.report.wait_status)) {
        read_results(&execution);
        if (execution.results.kind == RESULTS_READ && explains_exit_status(&execution.results.observations))
            result = accept_results(&execution, observations);
    }
    measured->has_succeeded |= result.status == STEP_DONE;
    return result;
}

struct step_result executions_run_under(struct executions *executions, struct measured_program *measured,
                                        const struct texts *prefix, const char *filter, struct arena *arena,
                                        struct execution_summary *summary)
{
    const struct launch program = prepare_launch(executions, &measured->invocation, filter, arena);
    struct launch launch = {program.folder,
                            prefix->count ? find_program(arena, prefix->items[0], NULL) : program.file,
                            .variables = program.variables,
                            .destinations = {program.destinations[STANDARD_OUTPUT], TO_ERROR_FILE}};
    if (!launch.file)
        return (struct step_result){
            STEP_FAILED,
            .reason = arena_printf(arena, "could not start: %s is not on the PATH", prefix->items[0])};
    for (size_t i = 0; i < prefix->count; i++)
        *PUSH(arena, &launch.arguments) = prefix->items[i];
    for (size_t i = 0; i < program.arguments.count; i++)
        *PUSH(arena, &launch.arguments) = i ? program.arguments.items[i] : program.file;
    struct execution execution = {executions, measured, arena, .results = {.kind = RESULTS_NONE}};
    const struct step_result result = steps_run(executions->steps, &launch, arena, &execution.report);
    if (!summary || result.status == STEP_STOPPED)
        return result;
    if (executions->method == METHOD_READING)
        read_results(&execution);
    *summary = (struct execution_summary){execution.report.seconds, execution.report.cpu_seconds,
                                          executions->format, execution.results.observations};
    return explains_exit_status(&summary->observations) ? done : result;
}
