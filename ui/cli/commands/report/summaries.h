/* What a printed report covers: a summary for each machine and reference, or for each column. */
#pragma once

#include "src/analysis/compare/gate.h"
#include "ui/cli/selected_machines.h"

/* Reads, judges and sorts as the options say, and gives notice of what the user should know. For people,
 * the last of a machine's columns has the rows of all, and the others have only totals. */
bool read_summaries(struct job *job, const struct subjects *subjects, struct verdict_summaries *summaries,
                    struct diag *diag);

/* The gate that the job's options describe. */
struct gate gate_of(const struct job *job);

/* The verdicts whose rows are listed. */
uint32_t shown_verdicts(const struct options *options);
