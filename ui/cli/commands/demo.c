/* `demo`: the explorer on the samples that are built into the program. */
#include "ui/cli/commands/explore.h"
#include "ui/cli/launch_explorer.h"
#include "ui/cli/messages.h"

static const uint8_t samples[] = {
#include "samples.tar.gz.inc"
};

static bool run(struct job *job, struct diag *diag)
{
    if (job->words.count)
        return FAIL(diag, NOWHERE, "demo takes no PATH; `benchtop PATH` opens your own results");
    if (!explorer_is_possible(job->options))
        message_print(
            "the timings are real; on the gcc and clang machines, hashes, subjects and dates are simulated");
    return explore_or_print(job, &(struct input_spec){.archive = samples, .archive_size = sizeof samples},
                            diag);
}

const struct command demo_command = {
    .name = "demo",
    .arguments = "",
    .summary = "Open the explorer on built-in samples",
    .topic = TOPIC_START,
    .label = "explore sample data",
    .details = "The samples are eight weeks of nightly runs on three machines, and last night's\n"
               "commit is slower. Their timings and profiles are real; the commits' hashes,\n"
               "subjects and dates are simulated. The machine llvm has published SPEC CPU2006\n"
               "results. The cache is neither read nor written.\n",
    .examples = "  benchtop demo\n"
                "  benchtop demo --machine llvm\n",
    .flag_groups =
        FLAGS_CACHE | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_REFERENCES | FLAGS_JUDGING | FLAGS_EXPLORING,
    .run = run,
};
