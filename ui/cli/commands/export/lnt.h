/* `export --format lnt`. */
#pragma once

#include "ui/cli/chosen_runs.h"

/* Writes a report for each run, with the tests and metrics that the options select. */
bool export_lnt(struct job *job, const struct run_list *runs, struct diag *diag);
