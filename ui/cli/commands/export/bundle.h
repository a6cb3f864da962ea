/* `export --format sqlite`. */
#pragma once

#include "ui/cli/chosen_runs.h"

/* Writes the selected tests and metrics of the runs. Replaces a bundle only if nothing is lost. */
bool export_bundle(struct job *job, const struct run_list *runs,
                   const struct profile_file_entries *profile_files, struct diag *diag);
