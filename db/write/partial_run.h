/* Private to db/: runs of which a bundle took, or a replacement left, only some tests or metrics. A partial
 * run keeps the digest of the whole run, so that the two are never stored side by side. A parameter marks the
 * run as partial, so that the rest can still be added. */
#pragma once

#include "db/sql.h"
#include "src/model/batch.h"

#define PARTIAL_RUN_PARAMETER "excerpt"

void partial_run_mark(struct arena *arena, struct run *run);
bool run_is_partial(const struct run *run);

/* Whether the stored run is partial, and `run`, of `batch`, adds results to it or is the whole run. If so,
 * `completed` holds one run with the results of both. Nothing is written. */
bool partial_run_can_extend(struct db *db, struct arena *arena, int64_t stored_id, const struct batch *batch,
                            const struct run *run, struct batch *completed);
