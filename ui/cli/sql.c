#include "ui/cli/command.h"

static bool run(struct job *job, struct diag *diag)
{
    (void)job;
    return FAIL(diag, NOWHERE, "sql is not available yet");
}

const struct command sql_command = {.name = "sql",
                                    .arguments = "",
                                    .summary = "Not available yet",
                                    .details = "",
                                    .examples = "  benchtop sql\n",
                                    .run = run};
