/* `export --format sqlite`. */
#pragma once

#include "ui/cli/chosen_runs.h"

/* By --format, or else by the name after -o. */
bool bundle_is_wanted(const struct options *options);

/* Of the tests and metrics that the options select. It replaces only a bundle that loses nothing by it. */
bool export_bundle(struct job *job, const struct run_list *runs,
                   const struct profile_file_entries *profile_files, struct diag *diag);
