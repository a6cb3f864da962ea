/* Private to db/: finding the stored runs that have something in common with a run that arrives. */
#pragma once

#include "db/read/read_private.h"
#include "src/model/run_overlap.h"

struct ids VEC_OF(int64_t);

/* The first column of all rows. */
struct ids collect_ids(struct db *db, struct arena *arena, sqlite3_stmt *row);

struct batch_run stored_view(const struct stored_run *stored);

/* Of runs of one order, leaves out some that cannot bear on `fresh`, without reading their samples. A run is
 * kept if it is empty, or has a test of `fresh` or one whose name such a test extends. */
struct ids candidate_runs(struct db *db, struct arena *arena, struct ids runs, struct batch_run fresh);

bool stored_runs_share_series(struct db *db, int64_t a, int64_t b);

/* True only for runs that share a test. */
typedef bool run_relation(struct batch_run stored, struct batch_run fresh);

/* The newest of the order's runs with an id below `end` that has that relation to `fresh`; else 0. */
int64_t find_run(struct db *db, int64_t order, int64_t end, run_relation *relation, struct batch_run fresh);
