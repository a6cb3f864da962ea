/* Checks a fit of corrected values against the values as measured. The correction for shared noise can be
 * wrong for one series, and the measured values are what a reader sees. */
#pragma once

#include <stdatomic.h>

#include "src/stats/joint_fit.h"

/* Revises `support` for each visible step that the fitted levels do not bear out, because the values soon
 * went back and the fit took them for noise. If the step doubles or halves the value, the way back becomes a
 * certain step too; a smaller step is left to the fit. Returns whether the series needs a new fit. */
bool revise_visible_steps(const double *values, const struct level_fit *fit, double *support);

/* Where the measured values clearly put a step elsewhere, widens its range to hold both places. The step
 * moves to the measured place if `step_counts`, which has an item for each point, shows other steps there. */
void place_steps_as_measured(struct arena *scratch, struct fitted_series *series,
                             const atomic_size_t *step_counts);
