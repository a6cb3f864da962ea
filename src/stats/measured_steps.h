/* Checks a fit of corrected values against the values as measured. The correction for shared noise can be
 * wrong for one series, and the measured values are what a reader sees. */
#pragma once

#include <stdatomic.h>

#include "src/stats/fitted_series.h"

/* Revises `support` for each visible step that the fitted levels do not bear out, because the values soon
 * went back and the fit took them for noise. If the step doubles or halves the value, the way back becomes a
 * certain step too; a smaller step is left to the fit. Returns whether the series needs a new fit. */
bool revise_visible_steps(const double *values, const struct level_fit *fit, double *support);

/* How many series have a step at one point, with no outlier next to it. */
struct step_votes {
    atomic_uint rises, falls;
};

/* Moves each step, if its range allows, past the measured values that clearly belong to its other level. A
 * value next to a step that is an outlier to its level could be on either side, so the range is widened past
 * such values, and the step is left open unless it is certain. Adds the other steps to `votes`, which has an
 * item for each point.
 */
void place_steps_as_measured(struct arena *scratch, struct fitted_series *series, struct step_votes *votes);

/* Once all series have voted, moves each open step past its outliers to the point with the most votes. */
void place_open_steps(struct arena *scratch, struct fitted_series *series, struct step_votes *votes);
