/* Reads the centres of all a machine's runs, a few runs at a time. */
#pragma once

#include "db/db.h"
#include "src/base/text.h"
#include "src/model/series.h"

/* Fills a lineup that has no picks, by test and then metric. A series has the unit of its newest value.
 * `metrics`, if it has any, are the only ones that are read. */
struct history_scan *db_history_scan_begin(struct db *db, struct arena *arena, const struct machine *machine,
                                           struct texts metrics, struct series_table *series_table);

size_t db_history_scan_runs_left(const struct history_scan *history_scan);
bool db_history_scan_advance(struct history_scan *history_scan, struct diag *diag);
