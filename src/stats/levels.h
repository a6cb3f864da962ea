/* A noisy series as a few constant levels. benchtop-verdicts(7) describes the method. */
#pragma once

#include "src/base/arena.h"

struct level {
    size_t first, end; /* places in the series */
    double value;      /* their median */

    /* Where it could as well have begun. Noise blurs a small step over several places. */
    size_t earliest, latest;
};

struct fit {
    struct level *levels; /* in sequence, covering the series */
    size_t count;
    double noise; /* a standard deviation */
};

/* In the unit of the series. */
struct floors {
    double change; /* neighbouring levels that are closer are one level */
    double noise;  /* above 0 */
};

/* For a series of logarithms, in which a change counts from this fraction on. */
struct floors floors_for(double threshold);

enum { MAX_FITTED = 1000 * 1000 }; /* beyond it, the totals of a path would overflow */

/* Fits up to MAX_FITTED finite values, and at least one, in linear time and space. `support`, unless it is
 * NULL, says for each place how much outside evidence there is that a level begins there, as the logarithm of
 * a factor on its odds. */
struct fit fit_levels(struct arena *scratch, const double *values, size_t count, struct floors floors,
                      const double *support);

/* What it costs to explain a value as noise, this many deviations from its level. The cap makes an
 * outlier cheaper than a level of its own. */
#define OUTLIER_LOSS 6.0
static inline double capped_loss(double deviations)
{
    return MIN(deviations * deviations / 2, OUTLIER_LOSS);
}
