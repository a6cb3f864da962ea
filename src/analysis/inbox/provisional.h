/* Regressions that only a machine's newest one or two orders show. No level has formed yet, so the search for
 * lasting changes cannot find them, but a review must not miss them. */
#pragma once

#include "src/analysis/change.h"
#include "src/analysis/compare/comparison.h"

/* Adds a change for each regressed or likely row of a report against the previous order, with
 * `is_provisional` set. With a `later` report, only the rows count that keep half of their change there. The
 * changes and their series are copies; test names are borrowed. */
void add_provisional_changes(struct arena *arena, const struct comparison *report,
                             const struct comparison *later, struct changes *changes);

/* The `lasting` changes, and those `provisional` ones, which come oldest first, that no lasting change of
 * their series includes. */
struct changes with_provisional_changes(struct arena *arena, const struct changes *lasting,
                                        const struct changes *provisional);
