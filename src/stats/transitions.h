/* How a series gets from each of its levels to the next: by a step, or by a drift across several levels. */
#pragma once

#include <stdbool.h>

#include "src/stats/levels.h"

/* The members of type size_t are indexes of the series' values. */
struct transition {
    bool is_drift;
    size_t segment_first, segment_end; /* the transition with the levels before and after it */
    size_t first, last;      /* the first value off the old level, and on the new; equal for a step */
    size_t earliest, latest; /* the plausible range of `first` */
    double before, after;    /* the values of the old and the new level */
    bool is_certain;         /* a step to a level that `is_certain` */
};

struct transitions VEC_OF(struct transition);

/* Explains the fitted levels of `values` as steps and drifts, in sequence. */
struct transitions find_transitions(struct arena *arena, const double *values, const struct level_fit *fit);

/* The value that the transition has reached at an index. */
double transition_value(const struct transition *transition, size_t index);

/* For values without noise. A jump by the fraction `min_change` is a step; smaller ones add up to a drift. */
struct transitions find_exact_transitions(struct arena *arena, const double *values, size_t count,
                                          double min_change);
