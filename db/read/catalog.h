/* What the cache holds, without its samples. Results live in the arena. */
#pragma once

#include "db/db.h"
#include "src/model/machine.h"
#include "src/model/run.h"
#include "src/model/schema.h"

/* Every machine that has runs, by name, with its orders sorted and its quantities described. */
bool db_read_machines(struct db *db, struct arena *arena, struct machines *machines, struct diag *diag);

bool db_read_schemas(struct db *db, struct arena *arena, struct schemas *schemas, struct diag *diag);

/* Private to db/: the same, within a transaction. */
struct schemas scan_schemas(struct db *db, struct arena *arena);

/* The machine's first, then the run's, each by key. */
bool db_read_parameters(struct db *db, struct arena *arena, const struct run_entry *run,
                        struct parameters *parameters, struct diag *diag);

/* Those of a test on the machine that the run was stored under, by key. */
bool db_read_test_parameters(struct db *db, struct arena *arena, const struct run_entry *run,
                             uint32_t test_id, struct parameters *parameters, struct diag *diag);
