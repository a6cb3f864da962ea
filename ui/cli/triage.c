#include "ui/cli/command.h"

static bool run(struct job *job, struct diag *diag)
{
    (void)job;
    return FAIL(diag, NOWHERE, "triage is not available yet");
}

const struct command triage_command = {.name = "triage",
                                       .arguments = "",
                                       .summary = "Not available yet",
                                       .details = "",
                                       .examples = "  benchtop triage\n",
                                       .run = run};
