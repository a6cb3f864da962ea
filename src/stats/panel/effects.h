/* The run effects of run_effect.h, for series that lie in panels. */
#pragma once

#include "src/stats/panel/panel.h"

/* As run_effect(), but leaves the offsets as they are. */
float panel_run_effect(const float *offsets, size_t count);

/* Subtracts the runs' effects from each series, scaled by its loading. That is run_loading() with one solve,
 * from the first `fitted_runs`. `effects` has a value or NAN for each run of the panel. */
void panel_remove_effects(struct arena *scratch, struct panel panel, const float *effects,
                          size_t fitted_runs);
