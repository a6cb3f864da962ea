/* What runs say of themselves and their machine. */
#pragma once

#include "db/db.h"
#include "src/base/text.h"
#include "src/model/run_set.h"
#include "ui/table/table.h"

/* An empty table, and how it gets a run's parameters as rows. */
struct table parameters_table(void);
bool parameters_add(struct db *db, struct arena *arena, struct table *table, const struct run_entry *run,
                    struct diag *diag);
