/* What a printed report covers: a view for each machine and reference, or for each column. */
#pragma once

#include "src/analysis/compare/report.h"
#include "ui/cli/selected_machines.h"

/* The verdicts of rows whose two sides cannot be held against each other, failures aside. */
#define ONE_SIDED_VERDICTS                                                                      \
    (VERDICT_BIT(VERDICT_ADDED) | VERDICT_BIT(VERDICT_REMOVED) | VERDICT_BIT(VERDICT_SKIPPED) | \
     VERDICT_BIT(VERDICT_INCOMPARABLE))

/* A machine's views are side by side. */
struct views VEC_OF(struct report_view);

/* Reads, judges and sorts as the options say, and gives notice of what the user should know. For people,
 * the last of a machine's columns has the rows of all, and the others have only totals. */
bool views_read(struct job *job, const struct subjects *subjects, struct views *views, struct diag *diag);

/* The verdicts whose rows are listed. */
uint32_t shown_verdicts(const struct options *options);
