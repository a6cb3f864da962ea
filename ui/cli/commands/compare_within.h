/* `compare --last` and `compare --by`, whose columns all come from one history. */
#pragma once

#include "ui/cli/command.h"

bool compare_within(struct job *job, struct diag *diag);
