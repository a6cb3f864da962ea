/* The line with which `import` and `pull` end: which orders their runs brought, and what changed at those. */
#pragma once

#include "ui/cli/job.h"

/* Describes the cache's `run_count` newest runs. Prints nothing if none of their machines has a history, or
 * if the cache cannot be read. Leaves the events out where finding them would take long. */
void print_arrivals(struct job *job, size_t run_count);
