/* Reads the centres of all a machine's runs, a few runs at a time. */
#ifndef BENCHTOP_DB_SWEEP_H
#define BENCHTOP_DB_SWEEP_H

#include "db/db.h"
#include "src/base/text.h"
#include "src/model/series.h"

/* Fills a lineup that has no picks, by test and then metric. A series has the unit of its newest value.
 * `metrics`, if it has any, are the only ones that are read. */
struct sweep *db_sweep_begin(struct db *db, struct arena *arena, const struct machine *machine,
                             struct texts metrics, struct lineup *lineup);

size_t db_sweep_runs_left(const struct sweep *sweep);
bool db_sweep_advance(struct sweep *sweep, struct diag *diag);

#endif
