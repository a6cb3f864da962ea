/* What else changed between two runs: their parameters, with those that can explain a change first. */
#pragma once

#include "src/analysis/compare/comparison.h"
#include "src/model/run.h"

/* Sets the column's `differences`: `first` unless that is NULL, and then those between the parameters of two
 * runs. Leaves out clocks, ids, and any parameter whose new value is just `label`, the order of `after`. */
void column_list_differences(struct arena *arena, struct compared_column *column, const char *first,
                             const char *label, const struct parameters *before,
                             const struct parameters *after);
