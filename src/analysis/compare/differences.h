/* What else changed between two runs: their parameters, with those that can explain a change first. */
#pragma once

#include "src/analysis/compare/comparison.h"
#include "src/model/run.h"

/* Fills a reference's `differences`, given the parameters of its last run and of current's last run. Leaves
 * out clocks, ids, and any parameter whose new value is just the current order's label. */
void report_list_differences(struct arena *arena, struct comparison *report, enum role reference,
                             const struct parameters *before, const struct parameters *after);
