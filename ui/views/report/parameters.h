/* The table of the parameters of runs and their machines. */
#pragma once

#include "db/db.h"
#include "src/base/text.h"
#include "src/model/run_set.h"
#include "ui/table/table.h"

/* An empty table, to which parameters_add() adds a row for each parameter of a run. */
struct table parameters_table(void);
bool parameters_add(struct db *db, struct arena *arena, struct table *table, const struct run_entry *run,
                    struct diag *diag);
