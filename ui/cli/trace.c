#include "ui/cli/explore.h"
#include "ui/cli/recordings.h"
#include "ui/cli/trace_timeline.h"

/* What the recordings hold decides what is shown. */
static bool run(struct job *job, struct diag *diag)
{
    const uint32_t contents = HAS_TIMELINE | HAS_TRACES;
    struct loaded_pair pair;
    if (!recordings_open(job, contents, &pair, diag))
        return false;
    for (size_t i = 0; i < pair.count; i++)
        if (!pair.items[i].recording.timeline)
            return FAIL(
                diag, WHOLE_FILE(job->words.items[i]),
                "holds temporal traces, which cannot be shown yet; `benchtop profile` shows its counts");
    if (job->options->wants_explorer && explorer_is_possible(job->options))
        return recordings_explore(job, contents, &pair, diag);
    return print_timelines(job, &pair, diag);
}

const struct command trace_command = {
    .name = "trace",
    .arguments = "A [B]",
    .summary = "Print where the time of a timeline went; with two, what moved",
    .details = "A and B are Chrome trace-event files, as from clang -ftime-trace, or selectors\n"
               "such as @ORDER. Spans are added up by name, and by name and detail. Total time\n"
               "counts no span twice; self time leaves out the spans within. --metric chooses\n"
               "a name, and --filter looks at names and details.\n",
    .examples = "  benchtop trace main.json\n"
                "  benchtop trace before.json after.json --metric Source\n"
                "  benchtop trace main.json --sort -self --explore\n",
    .flag_groups =
        FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_PROFILING | FLAGS_EXPLORING,
    .run = run,
};
