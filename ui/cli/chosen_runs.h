/* The runs that --machine, --order and --last choose together. */
#pragma once

#include "ui/cli/job.h"

/* Adds the machines' runs that `orders` name (without --order, all), within --last. Gives a notice of
 * machines that have none. Fails if one of the `orders` is on no machine. */
bool choose_runs(struct job *job, const struct machines *machines, const struct texts *orders,
                 struct run_list *runs, struct diag *diag);

/* Opens the job's paths and lists at least one run: by machine, and then oldest first. Each --order is
 * ORDER, ORDER#N or the range A..B, which includes its ends and may leave one open. --last counts the
 * orders that remain. */
bool chosen_runs_open(struct job *job, struct run_list *runs, struct diag *diag);

/* Like chosen_runs_open(), but also lists the profile files of those orders, and fails only if both lists are
 * empty. A file whose order has no runs is chosen if --order names that order in full, or if neither --order
 * nor --last is given. --filter leaves out the files that are tied to no test, and no others. */
bool chosen_profile_files_open(struct job *job, struct run_list *runs,
                               struct profile_file_entries *profile_files, struct diag *diag);
