/* The run effect is what all tests of a run share: a slower machine, a busy hour, or a change to everything.
 * Values are logarithms, so the effect adds to them. */
#pragma once

#include "src/base/arena.h"

enum { MIN_RUN_EFFECT_TESTS = 8 }; /* fewer tests cannot tell their own changes from the run's */

/* One run's effect, from each test's offset from its own level. Reorders the offsets. NAN if too few. */
double run_effect(double *offsets, size_t count);

/* How strongly a test follows the run effects, from `count` runs that have a value and an effect; 1 is
 * typical. The first solve is least squares; each further solve gives the last one's outliers less weight. */
double run_loading(struct arena *scratch, const double *values, const double *effects, size_t count,
                   size_t solves);
