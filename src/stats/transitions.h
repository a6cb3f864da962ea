/* How a series gets from each of its levels to the next: by a step, or by a drift across several levels. */
#pragma once

#include <stdbool.h>

#include "src/stats/levels.h"

/* The members of type size_t are indexes of the series' values. */
struct move {
    bool is_drift;
    size_t from, end;        /* the segment in which the transition was seen */
    size_t first, last;      /* the first off the old level, and the first on the new; equal for a step */
    size_t earliest, latest; /* the plausible range of `first` */
    double before, after;
};

struct moves VEC_OF(struct move);

/* Explains the fitted levels of `values` as steps and drifts, in sequence. */
struct moves find_transitions(struct arena *arena, const double *values, const struct fit *fit);

/* The value that the transition has reached at an index. */
double transition_value(const struct move *transition, size_t index);

/* The transitions of values without noise. `min_change` is a fraction; smaller changes add up to a drift. */
struct moves exact_moves_of(struct arena *arena, const double *values, size_t count, double min_change);
