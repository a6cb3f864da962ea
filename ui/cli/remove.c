#include "ui/cli/command.h"

static bool run(struct job *job, struct diag *diag)
{
    (void)job;
    return FAIL(diag, NOWHERE, "remove is not available yet");
}

const struct command remove_command = {.name = "remove",
                                       .arguments = "",
                                       .summary = "Not available yet",
                                       .details = "",
                                       .examples = "  benchtop remove\n",
                                       .run = run};
