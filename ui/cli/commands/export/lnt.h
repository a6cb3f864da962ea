/* `export --format lnt`. */
#pragma once

#include "ui/cli/chosen_runs.h"

/* Writes a report of each run's selected results (several go into a folder), and says what they lose. */
bool export_lnt(struct job *job, const struct run_list *runs, struct diag *diag);
