#pragma once

#include "db/db.h"
#include "src/model/machine.h"
#include "src/model/profile/profile_file.h"

struct run_list VEC_OF(const struct run_entry *);

/* Deletes all of the runs and recordings or none, and the orders, machines and quantities that only they had.
 * Notes and settings stay. Fails if one of the runs is no longer there. */
bool db_remove_runs(struct db *db, const struct run_list *runs,
                    const struct profile_file_entries *profile_files, struct diag *diag);
