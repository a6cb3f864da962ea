/* --fail-on. */
#ifndef BENCHTOP_GATE_H
#define BENCHTOP_GATE_H

#include "ui/cli/report_views.h"

/* Sets the job's status from the views' totals, whichever rows were printed, and says what it found. A gate
 * that compared nothing must not pass, nor one with a column that it could not compare: then this fails. */
bool gate_judge(struct job *job, const struct views *views, struct diag *diag);

#endif
