#include "ui/cli/command.h"

static bool run(struct job *job, struct diag *diag)
{
    (void)job;
    return FAIL(diag, NOWHERE, "pull is not available yet");
}

const struct command pull_command = {.name = "pull",
                                     .arguments = "",
                                     .summary = "Not available yet",
                                     .details = "",
                                     .examples = "  benchtop pull\n",
                                     .run = run};
