/* What the cache holds, without its samples. Results live in the arena. */
#pragma once

#include "db/db.h"
#include "src/analysis/compare/pivot.h"
#include "src/model/machine.h"
#include "src/model/run.h"
#include "src/model/schema.h"

/* Every machine that has runs, sorted by name, with its orders sorted and its metrics described. */
bool db_read_machines(struct db *db, struct arena *arena, struct machines *machines, struct diag *diag);

bool db_read_schemas(struct db *db, struct arena *arena, struct schemas *schemas, struct diag *diag);

/* The run's parameters: those of machine scope first, then those of run scope, each sorted by key. */
bool db_read_run_parameters(struct db *db, struct arena *arena, const struct run_entry *run,
                            struct parameters *parameters, struct diag *diag);

/* A test's axes and arguments, sorted by key, on the machine that the run was stored under. */
bool db_read_test_parameters(struct db *db, struct arena *arena, const struct run_entry *run,
                             uint32_t test_id, struct parameters *parameters, struct diag *diag);

/* The same for all tests of the machine, sorted by test id and then key. */
bool db_read_all_test_parameters(struct db *db, struct arena *arena, const struct run_entry *run,
                                 struct test_parameters *parameters, struct diag *diag);
