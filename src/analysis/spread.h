/* How a measurement's samples are distributed: their quartiles, range and outliers. */
#pragma once

#include "src/model/measurement.h"
#include "src/stats/summary.h"

struct spread {
    const char *name;
    const struct measurement *measurement; /* may be NULL */
    const double *values, *sorted;         /* in the order taken, and rising */
    size_t count;
    struct summary summary; /* if the source gave a summary instead of samples, only the figures it states */
    double centre;          /* the median of the values */
    double low, high;       /* without outliers; of a stated summary, ± one stddev, but not down past 0 */
    double bulk_low, bulk_high; /* the range without outliers, but cut by at most 1% at each end */
    size_t outliers;
};

/* A centre and the range around it, as a chart plots them. */
struct value_range {
    double low, centre, high; /* NAN for a gap */
    bool failed, is_odd;      /* the test failed; the centre lies far from its neighbours */
};

/* Summarises `measurement`, which may be NULL. The result borrows the name and the samples. */
struct spread spread_of(struct arena *arena, const char *name, const struct measurement *measurement);

/* How many samples are less than `value`, and how many are at most `value`. Both take logarithmic time. */
size_t spread_count_below(const struct spread *spread, double value);
size_t spread_count_up_to(const struct spread *spread, double value);

/* Whether there are samples, and the test neither failed nor was skipped. */
bool spread_has_value(const struct spread *spread);

struct value_range spread_range(const struct spread *spread); /* without outliers; a gap if no value */
