/* Tables of what a machine measures. */
#pragma once

#include "db/read/measurements.h"
#include "ui/table/table.h"

struct table tests_table(void); /* empty, for struct series_entry */

/* An empty table; metrics_add() adds a row for each metric and unit in one machine's tests_table(). */
struct table metrics_table(void);
void metrics_add(struct arena *arena, struct table *table, const struct table *tests);

enum metric_attribute {
    METRIC_NAME,
    METRIC_TITLE,
    METRIC_UNIT,
    METRIC_BETTER,     /* the direction that is better */
    METRIC_IMPORTANCE, /* which output calls "standing" */
    METRIC_EXACT
};
struct cell metric_cell(const struct metric *metric, enum metric_attribute attribute); /* "none" for NULL */
