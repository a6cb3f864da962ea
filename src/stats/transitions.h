/* How a series gets from each of its levels to the next: by a step, or by a drift across several. */
#pragma once

#include <stdbool.h>

#include "src/stats/levels.h"

/* All but the levels are places in the series. */
struct move {
    bool is_drift;
    size_t from, end;        /* the stretch that it was seen in */
    size_t first, last;      /* the first off the old level, and the first on the new: one for a step */
    size_t earliest, latest; /* where `first` could as well be */
    double before, after;
};

struct moves VEC_OF(struct move);

/* In sequence. */
struct moves moves_of(struct arena *arena, const double *values, const struct fit *fit);

/* What a move has reached at a place. */
double move_value(const struct move *move, size_t place);

/* For values without noise, where `least_change` is a fraction. Smaller changes add up to a drift. */
struct moves exact_moves_of(struct arena *arena, const double *values, size_t count, double least_change);
