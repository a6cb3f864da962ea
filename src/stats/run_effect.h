/* What all tests of a run share: a slower machine, a busy hour, or a change to everything. Values are
 * logarithms, so a run's effect adds to them. */
#pragma once

#include "src/base/arena.h"

enum { MIN_SHARING = 8 }; /* tests; fewer cannot tell their own changes from the run's */

/* From how far each test lies off its own level in one run. Reorders them. NAN if they are too few. */
double run_effect(double *offsets, size_t count);

/* How strongly a test follows the effects, from `count` runs that have both: 1 is typical. One solve
 * is least squares, and each further one trusts the outliers of the last less. */
double run_loading(struct arena *scratch, const double *values, const double *effects, size_t count,
                   size_t solves);
