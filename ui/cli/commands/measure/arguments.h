/* The words of `run` and `bisect`, which say what is to be measured. */
#pragma once

#include "src/measure/runner.h"
#include "ui/cli/job.h"

/* Fills all of `spec` but its hooks from the job's words and flags. An error says how to write the command.
 */
bool runner_spec_parse(struct job *job, bool is_bisection, struct runner_spec *spec, struct diag *diag);
