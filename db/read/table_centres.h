/* Private to db/: the centres of a comparison's series, in all runs of its table. */
#pragma once

#include "db/db.h"
#include "src/model/series.h"

/* Within a transaction, gives the series their centres, and marks exact series that vary as measured.
 * `is_narrowed` says that the table has only some metrics, so the others need not be read. */
void read_table_centres(struct db *db, struct arena *arena, bool is_narrowed, struct series_table *table);
