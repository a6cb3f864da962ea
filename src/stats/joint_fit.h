/* Finds the transitions of series that were measured in the same runs, after removing their shared noise.
 * Works in chunks of a few milliseconds, on all cores, so that a caller can stay responsive. */
#pragma once

#include "src/stats/transitions.h"

struct track {
    const double *values; /* a logarithm for each point; NAN in gaps, but at least one is a number */
    struct floors floors;
    struct moves moves; /* the result; its indexes count only the points that have a value */
};

/* Similar series should be adjacent, as when sorted by name. The fit and its transitions live in the
 * arena. */
struct suite *suite_begin(struct arena *arena, struct track *series, size_t series_count, size_t point_count);

/* Does the next chunk of work. False once the fit is done. */
bool suite_advance(struct suite *joint);

double suite_progress(const struct suite *joint); /* 0 to 1 */
