/* The default command, and the choice between the explorer and a printed report. */
#pragma once

#include "ui/cli/job.h"

/* Opens the workspace, and runs the explorer if explorer_is_possible(). Otherwise prints its first screen. */
bool explore_or_print(struct job *job, const struct input_spec *input, struct diag *diag);

/* Opens the workspace and prints the report or, with --explore, does as explore_or_print(). */
bool print_or_explore_report(struct job *job, const struct input_spec *input, struct diag *diag);
