/* Compares two versions by executing them in shuffled pairs, until every row is settled. */
#pragma once

#include "src/measure/paired_comparison.h"

/* Builds and measures the comparison's `versions`; its other members start zeroed. Only unsure rows that are
 * shown, and unsure failures, keep the measuring going. */
void paired_measure(struct arena *arena, const struct executor *executor,
                    const struct paired_options *options, struct paired_comparison *comparison);
