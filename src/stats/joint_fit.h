/* Finds the transitions of series that were measured in the same runs, after removing their shared noise (see
 * run_effect.h and peers.h). Works on all cores, in chunks of a few milliseconds, to stay responsive. */
#pragma once

#include "src/stats/fitted_series.h"

/* Prepares a fit; it and its results live in the arena. Put similar series together, as by sorting names.
 * Fewer than MIN_RUN_EFFECT_TESTS series are each fitted alone. */
struct joint_fit *joint_fit_begin(struct arena *arena, struct fitted_series *series, size_t series_count,
                                  size_t point_count);

/* Does the next chunk of work. False once the fit is done. */
bool joint_fit_run_chunk(struct joint_fit *joint);

double joint_fit_progress(const struct joint_fit *joint); /* 0 to 1 */
