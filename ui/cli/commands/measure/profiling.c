#include "ui/cli/commands/measure/profiling.h"

#include "ui/cli/commands/profile.h"
#include "ui/cli/output.h"

static void record(struct measuring *measuring, const struct paired_comparison *comparison,
                   const struct paired_row *row)
{
    struct arena *arena = measuring->job->arena;
    struct texts *notices = &measuring->profile_notices;
    struct profiled_pair pair = {.comparison = comparison, .test = row->test};
    struct diag diag;
    if (!profiler_record(arena, measuring->runner, &pair, &diag)) {
        texts_add_once(arena, notices, arena_printf(arena, "no profiles were recorded: %s", diag.text));
        return;
    }
    *PUSH(arena, &measuring->profiles) = pair;
    for (size_t i = 0; i < pair.notices.count; i++)
        texts_add_once(arena, notices, pair.notices.items[i]);
    if (pair.includes_other_tests)
        texts_add_once(
            arena, notices,
            arena_printf(arena,
                         "the profiles cover other tests besides %s, which may hide what grew; put "
                         "{tests} in the program's filter to profile that test alone",
                         row->test));
}

static void record_findings(struct measuring *measuring)
{
    for (size_t i = 0; i < measuring->bisection.findings.count; i++) {
        const struct bisect_finding *finding = &measuring->bisection.findings.items[i];
        if (finding->outcome != OUTCOME_NONE)
            record(measuring, finding->comparison, finding->row);
    }
}

void profiling_record(struct measuring *measuring)
{
    measuring->status = *runner_status(measuring->runner);
    if (!measuring->job->options->measuring.profiles || measuring_obstacle(measuring))
        return;
    const struct paired_row *row = profiler_choose_row(&measuring->comparison);
    if (measuring->spec.is_bisection)
        record_findings(measuring);
    else if (row)
        record(measuring, &measuring->comparison, row);
}

static struct loaded_files profiling_files(const struct measuring *measuring,
                                           const struct profiled_pair *pair)
{
    struct loaded_files files = {.count = SIDE_COUNT};
    for (enum pair_side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        const struct profiled_side *profiled = &pair->sides[side];
        struct loaded_file *file = &files.items[side];
        *file =
            (struct loaded_file){profiled->file->entry, profiled->file->profile_file,
                                 .label = measuring->versions.items[pair->comparison->versions[side]].label};
        file->entry.order = file->label;
        if (pair->timing)
            file->test_time = test_time_of(measuring->job->arena, pair->timing->metric, profiled->value);
    }
    return files;
}

struct profile_pairs profiling_pairs(const struct measuring *measuring)
{
    struct profile_pairs pairs = {0};
    for (size_t i = 0; i < measuring->profiles.count; i++)
        *PUSH(measuring->job->arena, &pairs) = profiling_files(measuring, &measuring->profiles.items[i]);
    return pairs;
}

void profiling_print(const struct measuring *measuring)
{
    struct job *job = measuring->job;
    struct printer aside = {.format = &text_output, .out = stderr};
    struct printer *printer = output_is_human_readable(job) ? &job->printer : &aside;
    for (size_t i = 0; i < measuring->profiles.count; i++) {
        const struct loaded_files files = profiling_files(measuring, &measuring->profiles.items[i]);
        print_gap(printer);
        print_profile_growth(job->arena, printer, &files, job->options->wants_all);
    }
}
