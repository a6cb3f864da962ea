/* `export --format sqlite`. */
#pragma once

#include "ui/cli/chosen_runs.h"

/* Writes the runs' selected tests and metrics, and the files, with private paths cut down to file names.
 * Replaces an earlier bundle only if nothing is lost. */
bool export_bundle(struct job *job, const struct run_list *runs,
                   const struct profile_file_entries *profile_files, struct diag *diag);
