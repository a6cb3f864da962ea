/* Fits a few constant levels to a noisy series. benchtop-changes(7) describes the method. */
#pragma once

#include <math.h>
#include <stdbool.h>

#include "src/base/arena.h"

struct level {
    size_t first, end; /* indexes of the series' values */
    double value;      /* the median of those values */

    /* The range of indexes at which the level could plausibly begin: noise blurs a small step. */
    size_t earliest, latest;
    bool is_certain; /* the level begins at `first` because the support there is CERTAIN_STEP */
};

struct level_fit {
    struct level *levels; /* in sequence, covering the series */
    size_t count;
    double noise; /* a standard deviation */
};

/* Lower limits for a fit, in the unit of the series. */
struct minimums {
    double change; /* neighbouring levels that are closer than this are merged */
    double noise;  /* a smaller estimate of the noise is raised to this; above 0 */
};

/* The minimums for a series of logarithms. `threshold` is the smallest change that counts: 0.02 for 2%. */
struct minimums minimums_for_threshold(double threshold);

#define CERTAIN_STEP INFINITY /* as support: a level must begin here */

enum { MAX_FITTED_VALUES = 1000 * 1000 }; /* with more, the score of a path would overflow */

/* Fits 1 to MAX_FITTED_VALUES finite values, in linear time and space. `support`, unless NULL, has for each
 * index the outside evidence that a level begins there, as the logarithm of a factor on the odds. */
struct level_fit fit_levels(struct arena *scratch, const double *values, size_t count,
                            struct minimums minimums, const double *support);

/* Estimates the standard deviation of the noise from successive differences, which steps hardly affect. */
double estimate_noise(struct arena *scratch, const double *values, size_t count);

#define MAX_PLAUSIBLE_LOSS 3.0 /* odds of 1 to 20 */

/* The loss of explaining a value as noise, this many standard deviations from its level. The cap makes an
 * outlier cheaper than a level of its own. */
#define OUTLIER_LOSS 6.0
static inline double capped_loss(double deviations)
{
    return MIN(deviations * deviations / 2, OUTLIER_LOSS);
}
