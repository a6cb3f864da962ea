/* Private to db/: the machines and orders that runs are stored under, and moving or deleting a run. */
#pragma once

#include "db/sql.h"

/* Each returns the row's id, or 0 if there is no such row. */
int64_t find_machine(struct db *db, const char *name);
int64_t find_order(struct db *db, const char *machine, const char *label);

/* Each returns the row's id, and inserts the row if there is none. */
int64_t find_or_add_machine(struct db *db, const char *name);
int64_t find_or_add_order(struct db *db, int64_t machine, const char *label);

bool delete_empty_order(struct db *db, int64_t order); /* false if the order has a run, and so stays */

/* Deletes a run, so that later pulls do not bring it back. False if there is no such run. */
bool discard_run(struct db *db, int64_t run_id);

struct run_location {
    const char *machine, *order;
};

/* Moves a run with its exclusion, and copies its order's notes. An order's last run takes the order's
 * baseline and profile files along, and a machine that is left empty is deleted. If `to` has an equal run,
 * only one is kept. */
void move_run(struct db *db, int64_t id, struct run_location from, struct run_location to);
