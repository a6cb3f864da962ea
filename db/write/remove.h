/* Deletes runs, and what depends on them. */
#pragma once

#include "db/db.h"
#include "src/model/machine.h"
#include "src/model/profile/profile_file.h"

/* Whether a profile file of `machine` goes when the runs marked in `is_removed`, by index, do. A file goes
 * with its order's last run (its machine's, if no order has its label), or with the report it came in. */
bool removal_cascades_to(const struct profile_file_entry *entry, const struct machine *machine,
                         const bool *is_removed);

/* Deletes all of the runs and profile files or none, and then every order, machine and metric that no run
 * uses. Notes and settings stay. Fails if one of the runs is no longer there. */
bool db_remove_runs(struct db *db, const struct run_list *runs,
                    const struct profile_file_entries *profile_files, struct diag *diag);
