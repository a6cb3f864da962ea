/* The table of `export`: a row for each sample, from which `import` rebuilds the runs. */
#pragma once

#include "db/read/measurements.h"
#include "ui/table/table.h"

struct table samples_table(void); /* empty */

/* Adds a row for each sample. A result without samples still gets one row: a failure, a test with only a
 * hash, or, if `result` is zeroed, a run with no tests. */
void samples_add(struct arena *arena, struct table *table, const struct run_entry *run, struct result result);

/* Adds the samples of one series: those of the run set `only`, or all if that is zeroed. */
void samples_add_history(struct arena *arena, struct table *table, const struct history *history,
                         struct run_set only);
