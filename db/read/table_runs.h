/* Private to db/: the runs whose centres a comparison's table holds. */
#pragma once

#include "db/db.h"
#include "src/model/series.h"

/* Within a transaction, gives a table that has only its run sets its `recent` window, its `runs` and its
 * counts of centres. The result does not depend on which metrics the table will have. */
void choose_table_runs(struct db *db, struct arena *arena, struct series_table *table);
