/* Private to db/: the machines and orders that runs are stored under, and moving a run to others. */
#pragma once

#include "db/sql.h"

/* Each gives 0 if there is none. */
int64_t find_machine(struct db *db, const char *name);
int64_t find_order(struct db *db, const char *machine, const char *label);

/* Each creates the row if there is none. */
int64_t machine_id(struct db *db, const char *name);
int64_t order_id(struct db *db, int64_t machine, const char *label);

/* False if the order still has a run. */
bool delete_empty_order(struct db *db, int64_t order);

struct run_place {
    const char *machine, *order;
};

/* The run's exclusion follows it, and the order's notes are copied. With an order's last run go its baseline
 * and recordings, and with a machine's last run the machine. A run that is at `to` already is kept once. */
void move_run(struct db *db, int64_t id, struct run_place from, struct run_place to);
