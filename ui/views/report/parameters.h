/* What runs say of themselves and their machine. */
#pragma once

#include "db/db.h"
#include "src/base/text.h"
#include "src/model/run_set.h"
#include "ui/table/table.h"

/* "kernel 6.1 → 6.6" for each parameter that differs between the picks' last runs, but for those
 * that always do: the clock and the order itself. Either pick may be empty. */
bool read_differences(struct db *db, struct arena *arena, struct run_set from, struct run_set to,
                      struct texts *differences, struct diag *diag);

/* An empty table, and how it gets a run's parameters as rows. */
struct table parameters_table(void);
bool parameters_add(struct db *db, struct arena *arena, struct table *table, const struct run_entry *run,
                    struct diag *diag);
