/* Private to db/: finding the stored runs that have something in common with a new run. */
#pragma once

#include "db/read/read_private.h"
#include "src/model/run_overlap.h"

/* Filters runs of one order without reading their samples. The result has at least each run that is empty, or
 * has a test of `fresh`, or has a test that such a name extends, as "sort/big" extends "sort". */
struct ids candidate_runs(struct db *db, struct arena *arena, struct ids runs, struct batch_run fresh);

bool stored_runs_share_series(struct db *db, int64_t a, int64_t b);

/* A relation that can hold only between runs that share a test. */
typedef bool run_relation(struct batch_run stored, struct batch_run fresh);

/* The id of the order's newest run that has an id below `end` and has the relation to `fresh`; else 0. */
int64_t find_run(struct db *db, int64_t order, int64_t end, run_relation *relation, struct batch_run fresh);
