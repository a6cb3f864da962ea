/* One series of a joint fit. */
#pragma once

#include <stdint.h>

#include "src/stats/transitions.h"

struct fitted_series {
    const double *values;           /* logarithms, as measured */
    const uint32_t *points;         /* where each value lies in the history; rising */
    size_t count;                   /* at least 1 */
    struct minimums floors;         /* for fit_levels() */
    struct transitions transitions; /* the result */
};
