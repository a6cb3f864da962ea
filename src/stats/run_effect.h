/* The run effect is what all tests of a run share: a slower machine, a busy hour, or a change to everything.
 * Values are logarithms, so the effect adds to them. */
#pragma once

#include "src/base/arena.h"

enum { MIN_RUN_EFFECT_TESTS = 8 }; /* fewer tests cannot tell their own changes from the run's */

/* One run's effect: the median of the tests' offsets from their levels, which it reorders. NAN if too few. */
double run_effect(double *offsets, size_t count);

/* How strongly a test follows the run effects, from `count` runs that have a value and an effect: 0 to 3, and
 * 1 is typical. Takes `solves` rounds of least squares; each after the first gives outliers less weight. */
double run_loading(struct arena *scratch, const double *values, const double *effects, size_t count,
                   size_t solves);

/* The standard deviation of one solve's errors, from their median size, which may be NAN. */
double loading_error_scale(double median_error);

/* The slope of one solve, shrunk towards 1 where the effects say little. The sums are of value times effect
 * and of effect squared, over the differences of successive runs, since a step affects only one difference.
 */
double shrunk_loading(double products, double squares, double error_scale);
