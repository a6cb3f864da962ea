/* Whether a table of comparison rows needs its Metric column. */
#pragma once

#include "ui/table/table.h"

/* Marks the column "metric_title" as implied if most of the rows have one metric, and the unit of each other
 * row's value tells its metric. The rows are struct comparison_row with a series. */
void hide_metric_told_by_units(struct arena *arena, struct table *table);
