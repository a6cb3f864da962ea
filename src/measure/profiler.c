#include "src/measure/profiler.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "src/analysis/profile/growth.h"
#include "src/base/process.h"
#include "src/import/formats.h"
#include "src/import/read_file.h"
#include "src/measure/program/test_filter.h"
#include "src/stats/robust.h"

enum {
    WANTED_SAMPLES = 10000, /* a side; a share is then known within about half a percentage point */
    MIN_HERTZ = 11,
    USUAL_HERTZ = 4999,
    MAX_HERTZ = 19997,
    MIN_SAMPLES_OF_EXECUTION =
        50,                     /* each process starts the clock anew, so fewer would hit the same places */
    MAX_REPEATING_SECONDS = 10, /* for a program that mostly waits */
    MAX_MESSAGE_BYTES = 1 << 16,
};

/* Starting perf takes longer than a short program does, so one recording covers all repeats. The statuses
 * were looked at in the trial. */
static const char repeating_script[] = "n=$1; shift; while [ $((n -= 1)) -ge 0 ]; do \"$@\"; done; exit 0";

/* Most detail first. An ordinary user may not record the kernel's frames, and perf does not always leave them
 * out by itself. */
static const char *const stack_choices[][3] = {{"-g"}, {"-g", "--user-callchains"}, {NULL}};

struct profiler {
    struct arena *arena;
    struct diag *diag;
    struct runner *runner;
    struct profiled_pair *pair;
    struct texts tests;             /* only the pair's test */
    struct texts selection;         /* words that go before the program's, to select that test; may be none */
    const char *const *stack_flags; /* a row of stack_choices */
    int32_t hertz, repeats;
};

static bool is_timing(const struct paired_row *row)
{
    return test_seconds(row->metric, 1) > 0 && isfinite(row->judgement.change);
}

static int compare_worth(const struct paired_row *a, const struct paired_row *b)
{
    const int by_verdict =
        COMPARE(a->judgement.verdict == VERDICT_REGRESSED, b->judgement.verdict == VERDICT_REGRESSED);
    const int by_kind = COMPARE(is_timing(a), is_timing(b));
    return by_verdict ? by_verdict
           : by_kind  ? by_kind
                      : COMPARE(fabs(a->judgement.change), fabs(b->judgement.change));
}

const struct paired_row *profiler_choose_row(const struct paired_comparison *comparison)
{
    const struct paired_row *best = NULL;
    for (size_t i = 0; i < comparison->rows.count; i++) {
        const struct paired_row *row = &comparison->rows.items[i];
        if (row->is_shown && row->judgement.pairs && (!best || compare_worth(row, best) > 0))
            best = row;
    }
    return best;
}

/* The samples cover CPU time alone, so that is the best scale: waiting must not be put down to a function. */
static const struct paired_row *timing_row(const struct paired_comparison *comparison, const char *test)
{
    const struct paired_row *first = NULL;
    for (size_t i = 0; i < comparison->rows.count; i++) {
        const struct paired_row *row = &comparison->rows.items[i];
        if (!text_equal(row->test, test) || !is_timing(row))
            continue;
        if (text_equal(row->metric->name, "cpu_time"))
            return row;
        first = !first && row->is_shown ? row : first;
    }
    return first;
}

/* The new value follows from the pairs' change, which a busy machine disturbs less than each side's median.
 */
static void set_timing(struct profiled_pair *pair)
{
    const struct paired_row *row =
        pair->includes_other_tests ? NULL : timing_row(pair->comparison, pair->test);
    if (!row)
        return;
    pair->timing = row;
    pair->sides[SIDE_OLD].value = median_of(row->values[SIDE_OLD].items, row->values[SIDE_OLD].count);
    pair->sides[SIDE_NEW].value = pair->sides[SIDE_OLD].value * (1 + row->judgement.change);
}

static void add_words(struct arena *arena, struct texts *words, const char *const *more, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *PUSH(arena, words) = more[i];
}

/* perf counts cycles, or the clock where it has no such counter. With two kinds of core, it would split the
 * cycles into two profiles. The binaries stay out of the user's build-id cache. */
static void add_perf_words(const struct profiler *profiler, struct texts *words, const char *path)
{
    struct arena *arena = profiler->arena;
    const char *hertz = arena_printf(arena, "%d", profiler->hertz);
    const char *const record[] = {"perf", "record", "--no-buildid-cache", "--no-bpf-event", "-F", hertz,
                                  "-o",   path};
    add_words(arena, words, record, COUNT_OF(record));
    for (const char *const *flag = profiler->stack_flags; *flag; flag++)
        *PUSH(arena, words) = *flag;
    if (access("/sys/bus/event_source/devices/cpu_atom", F_OK) == 0)
        *PUSH(arena, words) = "--event=cpu-clock";
    *PUSH(arena, words) = "--";
}

/* perf would try to rename a file that is not empty. */
static bool empty_recording(const struct profiler *profiler, const char *path)
{
    return truncate(path, 0) == 0 ||
           FAIL(profiler->diag, NOWHERE, "cannot empty a temporary file: %s", strerror(errno));
}

/* The first line of perf's messages that says something. */
static const char *first_message(char *errors)
{
    for (char *line; (line = strsep(&errors, "\n"));)
        if (*(line = trim(line)) && !text_equal(line, "Error:"))
            return line;
    return "nothing";
}

static bool try_perf(const struct profiler *profiler, const char *path, struct process_result *result)
{
    static const char *const program[] = {"true", NULL};
    struct texts words = {0};
    add_perf_words(profiler, &words, path);
    add_words(profiler->arena, &words, program, COUNT_OF(program));
    const struct process perf = {.arguments = words.items, .max_output_bytes = MAX_MESSAGE_BYTES};
    return empty_recording(profiler, path) && process_run(profiler->arena, &perf, result, profiler->diag);
}

static bool choose_stack_flags(struct profiler *profiler, const char *path)
{
    struct process_result result = {.status = -1};
    for (size_t i = 0; i < COUNT_OF(stack_choices) && result.status; i++) {
        profiler->stack_flags = stack_choices[i];
        if (!try_perf(profiler, path, &result))
            return false;
    }
    if (result.status && strstr(result.errors, "perf_event_paranoid"))
        return FAIL(
            profiler->diag, NOWHERE,
            "perf is not permitted to record; `sysctl kernel.perf_event_paranoid=2` permits it, and a "
            "container needs CAP_PERFMON too");
    return !result.status ||
           FAIL(profiler->diag, NOWHERE, "perf cannot record; it says: %s", first_message(result.errors));
}

static const char *label_of(const struct profiler *profiler, enum pair_side side)
{
    return runner_versions(profiler->runner)->items[profiler->pair->comparison->versions[side]].label;
}

static bool check_step(const struct profiler *profiler, enum pair_side side, struct step_result result)
{
    return result.status == STEP_DONE ||
           FAIL(profiler->diag, NOWHERE, "%s %s", label_of(profiler, side), result.reason);
}

static struct step_result execute(const struct profiler *profiler, enum pair_side side,
                                  const struct texts *prefix, struct execution_summary *summary)
{
    return runner_execute_under(profiler->runner, profiler->pair->comparison->versions[side], prefix,
                                &profiler->tests, profiler->arena, summary);
}

static size_t count_observations(const struct observations *observations, const char *test)
{
    size_t count = 0;
    for (size_t i = 0; i < observations->count; i++)
        count += text_equal(observations->items[i].test, test);
    return count;
}

/* Google Benchmark takes the default of --benchmark_filter from the environment, so it needs no {tests}. */
static void select_by_variable(struct profiler *profiler, struct execution_summary *trial)
{
    struct arena *arena = profiler->arena;
    struct texts words = {0};
    struct execution_summary selected = {0};
    *PUSH(arena, &words) = "env";
    *PUSH(arena, &words) =
        arena_printf(arena, "BENCHMARK_FILTER=%s", test_filter_for(arena, trial->format, &profiler->tests));
    if (execute(profiler, SIDE_NEW, &words, &selected).status != STEP_DONE ||
        !count_observations(&selected.observations, profiler->pair->test))
        return;
    profiler->selection = words;
    *trial = selected;
}

static bool has_other_tests(const struct profiler *profiler, const struct execution_summary *trial)
{
    return count_observations(&trial->observations, profiler->pair->test) < trial->observations.count;
}

/* In hertz, and odd, so that the samples do not keep step with a timer. */
static int32_t sampling_rate(double cpu_seconds)
{
    const double samples =
        fmin(fmax(USUAL_HERTZ * cpu_seconds, MIN_SAMPLES_OF_EXECUTION), 2 * WANTED_SAMPLES);
    return (int32_t)fmin(fmax(samples / cpu_seconds, MIN_HERTZ), MAX_HERTZ) | 1;
}

/* Executes the new side, to learn which tests it runs and for how long. Both sides get the same plan. */
static bool plan_recordings(struct profiler *profiler)
{
    struct execution_summary trial = {0};
    if (!check_step(profiler, SIDE_NEW, execute(profiler, SIDE_NEW, &profiler->selection, &trial)))
        return false;
    if (has_other_tests(profiler, &trial) && starts_with(trial.format, "google-benchmark"))
        select_by_variable(profiler, &trial);
    profiler->pair->includes_other_tests = has_other_tests(profiler, &trial);

    const double cpu_seconds = fmax(trial.cpu_seconds, 1.0 / MAX_HERTZ);
    profiler->hertz = sampling_rate(cpu_seconds);
    profiler->repeats = (int32_t)ceil(fmin(WANTED_SAMPLES / (cpu_seconds * profiler->hertz),
                                           MAX_REPEATING_SECONDS / fmax(trial.seconds, cpu_seconds)));
    return true;
}

static bool read_recording(const struct profiler *profiler, enum pair_side side, const char *path)
{
    struct profiled_pair *pair = profiler->pair;
    struct import_options *options = NEW(profiler->arena, struct import_options, 1);
    *options = (struct import_options){.test = pair->includes_other_tests ? NULL : pair->test,
                                       .format = format_named("perf-data")};
    struct file_reader reader = {
        .source = {.path = "perf.data", .options = options, .order_fields = &(struct texts){0}},
        .sink.arena = profiler->arena};
    struct file file = {.path = path};
    if (!file_load(&file, profiler->diag))
        return false;
    const bool ok =
        file_reader_recognise(&reader, &file, profiler->diag) && file_reader_read(&reader, profiler->diag);
    file_reader_close(&reader);
    free((char *)file.bytes);
    for (size_t i = 0; i < reader.sink.notices.count; i++)
        texts_add_once(profiler->arena, &pair->notices, reader.sink.notices.items[i]);
    if (ok)
        pair->sides[side].file = reader.sink.batch.new_profile_files.items[0];
    return ok;
}

static bool record_side(const struct profiler *profiler, enum pair_side side, const char *path)
{
    struct arena *arena = profiler->arena;
    const char *const shell[] = {"/bin/sh", "-c", repeating_script, "sh",
                                 arena_printf(arena, "%d", profiler->repeats)};
    struct texts prefix = {0};
    add_words(arena, &prefix, profiler->selection.items, profiler->selection.count);
    add_perf_words(profiler, &prefix, path);
    add_words(arena, &prefix, shell, COUNT_OF(shell));
    return empty_recording(profiler, path) &&
           check_step(profiler, side, execute(profiler, side, &prefix, NULL)) &&
           read_recording(profiler, side, path);
}

/* perf writes to a file without a name, of which not even a kill leaves a trace. */
bool profiler_record(struct arena *arena, struct runner *runner, struct profiled_pair *pair,
                     struct diag *diag)
{
    struct profiler profiler = {arena, diag, runner, pair, .hertz = USUAL_HERTZ};
    *PUSH(arena, &profiler.tests) = pair->test;
    if (access("/proc/self/fd", F_OK) != 0)
        return FAIL(diag, NOWHERE, "perf needs Linux, with /proc mounted");
    FILE *recording = tmpfile();
    if (!recording)
        return FAIL(diag, NOWHERE, "cannot make a temporary file: %s", strerror(errno));
    const char *path = arena_printf(arena, "/proc/%ld/fd/%d", (long)getpid(), fileno(recording));
    const bool ok = choose_stack_flags(&profiler, path) && plan_recordings(&profiler) &&
                    record_side(&profiler, SIDE_OLD, path) && record_side(&profiler, SIDE_NEW, path);
    fclose(recording);
    if (ok)
        set_timing(pair);
    return ok;
}
