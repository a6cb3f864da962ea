/* `export --format lnt`. */
#pragma once

#include "ui/cli/command.h"

/* Writes a report for each run, of the tests and metrics that the options select. */
bool export_lnt(struct job *job, const struct run_entry *const *runs, size_t count, struct diag *diag);
