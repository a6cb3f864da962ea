/* The bar for `regressed` where there is history: the spikes of the table's earlier runs, or else a t-test of
 * repeated runs that allows for the number of rows. */
#pragma once

#include "src/analysis/rules/noise/metric_noise.h"

/* Raises from BEYOND_NOISE to BEYOND_TABLE the worse candidates that pass the bar. */
void promote_by_history(const struct candidates *candidates, const struct metric_noise *model);

/* The same for the shift, in either direction. `excess` and `p` are as in a series_estimate. */
void promote_shift_by_history(struct candidates *candidates, const struct metric_noise *model, double excess,
                              double p);
