/* The default command, which opens the explorer. */
#pragma once

#include "ui/cli/job.h"

/* Opens the workspace, and runs the explorer if that is possible. Otherwise prints its first screen. */
bool explore_or_print(struct job *job, const struct input_spec *input, struct diag *diag);
