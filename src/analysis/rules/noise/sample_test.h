/* What the samples of two sides say of each other. It is within-run evidence: blind to whatever differs
 * between runs. */
#pragma once

#include "src/model/measurement.h"

enum { MIN_CONTRASTED = 4 }; /* samples a side; with three, no rank test gets below p = 0.1 */

struct contrast {
    bool is_known;    /* there are enough samples that it could be significant */
    double score;     /* standard errors by which current lies on the side that the values moved to */
    double dominance; /* the share of pairs of samples in which it does */
};

/* `way` is 1 if the values rose, and -1 if they fell. */
struct contrast contrast_of(const struct measurement *reference, const struct measurement *current,
                            double way);

/* The standard deviation of one sample as a share of its value; NAN where there is only one. */
double sample_spread(const struct measurement *side);
