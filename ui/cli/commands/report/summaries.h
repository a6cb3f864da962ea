/* What a printed report covers: a summary for each machine and reference, or for each column. */
#pragma once

#include "src/analysis/compare/gate.h"
#include "ui/cli/selected_machines.h"

/* Reads, judges and sorts as the options say, and adds the report's notices to the workspace. For people, the
 * summary of a machine's last column has the rows of all columns, and the others have only totals. */
bool read_summaries(struct job *job, const struct selected_machines *machines,
                    struct verdict_summaries *summaries, struct diag *diag);

struct gate job_gate(const struct job *job);

/* A VERDICT_BIT() for each verdict whose rows are listed. */
uint32_t shown_verdicts(const struct job *job);
