/* The runs that --machine, --order and --last choose together. */
#pragma once

#include "ui/cli/command.h"

struct run_list VEC_OF(const struct run_entry *);

/* Opens the job's data and lists at least one run: by machine, and then oldest first. Each --order is
 * ORDER, ORDER#N or the range A..B, which includes its ends and may leave one open. --last counts the
 * orders that remain. */
bool chosen_runs_open(struct job *job, const struct input_spec *input, struct run_list *runs,
                      struct diag *diag);

/* The same, with the recordings of those orders; then there need not be a run. One whose order has no run is
 * chosen if --order names it in full, or if neither that nor --last is given. */
bool chosen_profile_files_open(struct job *job, const struct input_spec *input, struct run_list *runs,
                               struct profile_file_entries *profile_files, struct diag *diag);
