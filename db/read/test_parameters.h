/* The axes and arguments of all of a machine's tests at once. */
#pragma once

#include "db/db.h"
#include "src/analysis/compare/pivot.h"

/* Those of the machine that the run was stored under. */
bool db_read_all_test_parameters(struct db *db, struct arena *arena, const struct run_entry *run,
                                 struct test_parameters *parameters, struct diag *diag);
