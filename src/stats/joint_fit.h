/* The moves of series that were measured in the same runs, once the noise that they share is removed.
 * The search advances in pieces of a few milliseconds, on all cores, so a caller can stay awake. */
#pragma once

#include "src/stats/transitions.h"

struct track {
    const double *values; /* a logarithm for each place; NAN in gaps, but not in all */
    struct floors floors;
    struct moves moves; /* the result; its places count only those with a value */
};

/* Tracks that are alike should be near each other, as they are when sorted by name. The search and the
 * moves live in the arena. */
struct suite *suite_begin(struct arena *arena, struct track *tracks, size_t track_count, size_t places);

/* False once the search is done. */
bool suite_advance(struct suite *suite);

double suite_progress(const struct suite *suite); /* 0 to 1 */
