/* `trace`: shows timelines or temporal traces, whichever the files hold. */
#include "ui/cli/commands/trace/temporal.h"
#include "ui/cli/commands/trace/timeline.h"
#include "ui/cli/launch_explorer.h"
#include "ui/cli/profile_args.h"

static bool check_timeline_options(const struct job *job, struct diag *diag)
{
    const struct trace_choice *choice = &job->options->traces;
    if (choice->numbers[0] || choice->is_list)
        return FAIL(diag, WHOLE_FILE(job->words.items[0]), "is a timeline, and %s is for temporal traces",
                    choice->is_list ? "--list" : "--trace");
    return true;
}

static bool run(struct job *job, struct diag *diag)
{
    struct loaded_pair pair;
    if (!profile_args_load(job, HAS_TIMELINE | HAS_TRACES, &pair, diag))
        return false;
    const bool is_temporal = pair.items[0].profile_file.traces != NULL;
    if (is_temporal != (pair.items[pair.count - 1].profile_file.traces != NULL))
        return FAIL(diag, WHOLE_FILE(job->words.items[is_temporal]),
                    "is a timeline, which cannot be compared with the temporal traces of %s",
                    job->words.items[!is_temporal]);
    if (is_temporal ? !check_temporal_options(job, &pair, diag) : !check_timeline_options(job, diag))
        return false;
    if (explorer_is_requested(job->options))
        return profile_args_explore(job, (struct start_screen){.tab = "Traces", .profile_files = &pair},
                                    diag);
    return (is_temporal ? print_temporal_traces : print_timelines)(job, &pair, diag);
}

const struct command trace_command = {
    .name = "trace",
    .arguments = "A [B]",
    .summary = "Print a timeline or temporal traces; with two, what moved",
    .details = "A and B are files, or selectors such as @ORDER.\n"
               "\n"
               "A timeline is a Chrome trace-event file, as from clang -ftime-trace. Spans are\n"
               "added up by name, and by name and detail. Total time counts no span twice; self\n"
               "time leaves out the spans within. --metric chooses a name, and --filter looks\n"
               "at names and details.\n"
               "\n"
               "A temporal trace, in an LLVM profile, lists the functions of one run in order\n"
               "of first call. Each function gets the median of its positions, from 1, and their\n"
               "spread between the quartiles. A trace of weight N counts N times in both.\n",
    .examples = "  benchtop trace main.json\n"
                "  benchtop trace before.json after.json --metric Source\n"
                "  benchtop trace main.json --sort -self --explore\n"
                "  benchtop trace startup.profdata --sort -spread\n"
                "  benchtop trace startup.profdata --trace 1 --trace 7\n",
    .flag_groups = FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_PROFILING |
                   FLAGS_TRACING | FLAGS_EXPLORING,
    .run = run,
};
