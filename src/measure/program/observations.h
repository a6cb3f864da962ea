/* Turns what one execution gave into observations. */
#pragma once

#include "src/base/diag.h"
#include "src/measure/executor.h"
#include "src/measure/launcher/protocol.h"
#include "src/model/batch.h"

/* One observation for each series that was not skipped; the runs of one machine are pooled. Fails if there is
 * none, or if the batch has several orders. The observations borrow from the batch. */
bool observations_of_batch(struct arena *arena, const struct batch *batch, struct observations *observations,
                           struct diag *diag);

/* Adds `time`, `cpu_time` and `max_rss` of the one test. */
void observations_add_timing(struct arena *arena, struct observations *observations, const char *test,
                             const struct launch_report *report);
