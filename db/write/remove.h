#ifndef BENCHTOP_DB_REMOVE_H
#define BENCHTOP_DB_REMOVE_H

#include "db/db.h"
#include "src/model/machine.h"
#include "src/model/profile/profile_file.h"

struct run_list {
    const struct run_entry **items;
    size_t count, capacity;
};

/* Deletes all of the runs and recordings or none, and the orders, machines and quantities that only they had.
 * Notes and settings stay. Fails if one of the runs is no longer there. */
bool db_remove_runs(struct db *db, const struct run_list *runs, const struct recording_entries *recordings,
                    struct diag *diag);

#endif
