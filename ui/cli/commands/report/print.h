/* The printed report, which is also what the explorer falls back to without a terminal. */
#pragma once

#include "src/analysis/compare/gate_outcome.h"
#include "ui/cli/selected_machines.h"

/* Prints the report on the open workspace, and sets the exit status by --fail-on. */
bool report_print(struct job *job, const struct selected_machines *machines, struct diag *diag);

/* What `run` adds to a report. */
struct report_extras {
    bool lists_unchanged;
    const char *obstacle;                             /* see struct gate; may be NULL */
    struct styled_lines opening_lines, closing_lines; /* for people */
};

bool report_print_with(struct job *job, const struct selected_machines *machines,
                       const struct report_extras *extras, struct diag *diag);

struct gate job_gate(const struct job *job, const char *obstacle); /* as the flags describe it */

/* Sets the exit status by the outcome, and names its findings; fails if it is undecided. The output is
 * flushed first, so that a log ends with the findings. */
bool job_apply_gate(struct job *job, const struct gate *gate, const struct gate_outcome *outcome,
                    struct diag *diag);
