/* `export --format sqlite`. */
#pragma once

#include "ui/cli/chosen_runs.h"

/* Writes a bundle of the runs and files, as the flags ask; see ui/workspace/bundle/bundle.h. */
bool export_bundle(struct job *job, const struct run_list *runs,
                   const struct profile_file_entries *profile_files, struct diag *diag);
