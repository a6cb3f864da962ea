/* Reads the centres of a machine's runs from some point on, a few runs at a time. */
#pragma once

#include "db/db.h"
#include "src/base/text.h"
#include "src/model/series.h"

/* Starts to fill `table`, which gets no run sets, and is sorted by test and then metric at the end. A series
 * has `chunks`, and the unit of its newest value. Unless `metrics` is empty, only those metrics are read. */
struct history_scan *db_history_scan_begin(struct db *db, struct arena *arena, struct run_set start,
                                           struct texts metrics, struct series_table *table);

size_t db_history_scan_runs_left(const struct history_scan *scan);

/* Reads the next few runs, from the newest to the oldest, in one transaction. Skips excluded runs. */
bool db_history_scan_read_next(struct history_scan *scan, struct diag *diag);
