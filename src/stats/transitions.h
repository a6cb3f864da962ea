/* How a series gets from each of its levels to the next: by a step, or by a drift across several levels. */
#pragma once

#include <stdbool.h>

#include "src/stats/levels.h"

/* The members of type size_t are indexes of the series' values. */
struct transition {
    bool is_drift;
    size_t segment_first, segment_end; /* the segment in which the transition was seen */
    size_t first, last;      /* the first off the old level, and the first on the new; equal for a step */
    size_t earliest, latest; /* the plausible range of `first` */
    double before, after;
};

struct transitions VEC_OF(struct transition);

/* Explains the fitted levels of `values` as steps and drifts, in sequence. */
struct transitions find_transitions(struct arena *arena, const double *values, const struct level_fit *fit);

/* The value that the transition has reached at an index. */
double transition_value(const struct transition *transition, size_t index);

/* The transitions of values without noise. `min_change` is a fraction; smaller changes add up to a drift. */
struct transitions find_exact_transitions(struct arena *arena, const double *values, size_t count,
                                          double min_change);
