#include "ui/cli/recordings.h"

static bool run(struct job *job, struct diag *diag)
{
    (void)job;
    return FAIL(diag, NOWHERE, "not available yet");
}

const struct command trace_command = {.name = "trace",
                                      .arguments = "A [B]",
                                      .summary = "Not available yet",
                                      .details = "",
                                      .examples = "  benchtop trace\n",
                                      .flag_groups = FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING |
                                                     FLAGS_SELECTING | FLAGS_PROFILING | FLAGS_EXPLORING,
                                      .run = run};
