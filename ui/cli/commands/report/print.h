/* The printed report, which is also what the explorer falls back to without a terminal. */
#pragma once

#include "ui/cli/selected_machines.h"

/* Opens the workspace, prints the report, and sets the exit status by --fail-on. */
bool report_print(struct job *job, const struct input_spec *input, struct diag *diag);

/* Like report_print(), for a workspace that is open already. */
bool report_print_machines(struct job *job, const struct selected_machines *machines, struct diag *diag);
