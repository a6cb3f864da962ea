/* The table of the parameters of runs and their machines. */
#pragma once

#include "db/db.h"
#include "src/model/run_set.h"
#include "ui/table/table.h"

struct table parameters_table(void); /* empty; parameters_add() adds a row for each parameter of a run */
bool parameters_add(struct db *db, struct arena *arena, struct table *table, const struct run_entry *run,
                    struct diag *diag);
