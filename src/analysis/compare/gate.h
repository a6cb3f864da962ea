/* --fail-on. */
#pragma once

#include "ui/cli/commands/report/views.h"

/* Sets the job's status from the views' totals, whichever rows were printed, and says what it found. Fails if
 * the newest results were compared with nothing: the latest run of all machines, or any column after the
 * first. */
bool gate_judge(struct job *job, const struct views *views, struct diag *diag);
