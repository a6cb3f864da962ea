/* Private to db/: runs of which a bundle took, or a replacement left, only some tests or metrics. An excerpt
 * keeps the digest of the whole run, so that it is never stored beside that, and a parameter marks it, so
 * that the rest can still arrive. */
#pragma once

#include "db/sql.h"
#include "src/model/batch.h"

#define EXCERPT_PARAMETER "excerpt"

void excerpt_mark(struct arena *arena, struct run *run);

bool run_is_excerpt(const struct run *run);

/* Whether the stored run is an excerpt to which `run`, of `batch`, adds something. If so, `wider` holds
 * one run with the results of both. */
bool excerpt_widen(struct db *db, struct arena *arena, int64_t stored_id, const struct batch *batch,
                   const struct run *run, struct batch *wider);
