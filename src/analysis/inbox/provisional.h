/* Regressions that only a machine's newest order shows. No level has formed yet, so the search for lasting
 * changes cannot find them, but a review must not miss them. */
#pragma once

#include "src/analysis/change.h"
#include "src/analysis/compare/comparison.h"

/* A change for each regressed or likely row of a report against the previous order, with `is_provisional`
 * set. The changes and their series are copies; test names are borrowed. */
struct changes provisional_changes(struct arena *arena, const struct comparison *report);

/* The `lasting` changes, and those `provisional` ones that no lasting change of their series includes. */
struct changes with_provisional_changes(struct arena *arena, const struct changes *lasting,
                                        const struct changes *provisional);
