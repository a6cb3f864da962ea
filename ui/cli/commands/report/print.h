/* The printed report, which is also what the explorer falls back to without a terminal. */
#pragma once

#include "ui/cli/selected_machines.h"

bool report_print(struct job *job, const struct input_spec *input, struct diag *diag);

/* The same, where the subjects are open already. */
bool report_print_subjects(struct job *job, const struct subjects *subjects, struct diag *diag);
