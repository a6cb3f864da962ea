/* Regressions that only the newest one or two values of a series show. No level has formed yet, so the search
 * for lasting changes cannot find them, but a review must not miss them. */
#pragma once

#include "src/analysis/change.h"
#include "src/analysis/compare/comparison.h"

/* The points before that of the `newest` report that may have provisional changes, newest first: previous,
 * and each recent point with more tests than any later one, such as the last order of a weekly suite. */
struct run_sets earlier_provisional_points(struct arena *arena, const struct comparison *newest);

/* Adds a change for each regressed or likely row of a report against the previous order, with
 * `is_provisional` set. `later` is NULL, or the report of the newest point against this report's current; a
 * row then counts only if its series has no later value, or one that keeps half of the change. The changes
 * and their series are copies; test names are borrowed. */
void add_provisional_changes(struct arena *arena, const struct comparison *report,
                             const struct comparison *later, struct changes *changes);

/* The `lasting` changes, and those `provisional` ones, which come oldest first, that no lasting change of
 * their series includes. */
struct changes with_provisional_changes(struct arena *arena, const struct changes *lasting,
                                        const struct changes *provisional);
