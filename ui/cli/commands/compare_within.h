/* `compare --last` and `compare --by`, whose columns all come from one history. */
#ifndef BENCHTOP_COMPARE_WITHIN_H
#define BENCHTOP_COMPARE_WITHIN_H

#include "ui/cli/command.h"

bool compare_within(struct job *job, struct diag *diag);

#endif
