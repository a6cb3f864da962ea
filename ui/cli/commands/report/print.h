/* The printed report, which is also what the explorer falls back to without a terminal. */
#pragma once

#include "ui/cli/selected_machines.h"

/* Prints the report on the open workspace, and sets the exit status by --fail-on. */
bool report_print(struct job *job, const struct selected_machines *machines, struct diag *diag);
