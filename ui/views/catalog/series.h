/* Tables of what a machine measures. */
#pragma once

#include "db/read/measurements.h"
#include "ui/table/table.h"

/* An empty table for struct series_entry. */
struct table tests_table(void);

/* An empty table, and how it gets a row for each metric and unit among one machine's entries. */
struct table metrics_table(void);
void metrics_add(struct arena *arena, struct table *table, const struct table *tests);

/* Cells that describe a quantity, which may be NULL. */
enum trait { TRAIT_METRIC, TRAIT_TITLE, TRAIT_UNIT, TRAIT_BETTER, TRAIT_IMPORTANCE, TRAIT_EXACT };
struct cell trait_cell(const struct metric *metric, enum trait trait);
