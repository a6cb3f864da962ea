/* Reading the series of a comparison. They live in the arena, but test names live as long as the connection.
 * An exact metric is given as measured where its samples turn out to vary; see variation.h. */
#pragma once

#include "db/db.h"
#include "src/base/text.h"
#include "src/model/series.h"

/* Reads the series of the run sets, which must outlive the table, sorted by test and then metric. Any run set
 * but the first may be empty. Centres come from a window of recent runs, never the whole history. Tests are
 * paired as in test_pairing.h, and failures implied as in failure.h.
 *
 * If `metrics` has any names or titles, the table may lack the series of other metrics. The series of those
 * named are the same as in the whole table. */
bool db_read_series_table(struct db *db, struct arena *arena, const struct run_set *run_sets, size_t count,
                          struct texts metrics, struct series_table *table, struct diag *diag);
