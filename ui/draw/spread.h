/* How a measurement's samples lie, and the plots that show it. */
#pragma once

#include "src/model/measurement.h"
#include "src/stats/summary.h"
#include "ui/draw/axis.h"

struct spread {
    const char *name;
    const struct measurement *measurement; /* may be NULL */
    const double *values;
    size_t count;
    struct summary summary; /* of a source's own summary, only what that states */
    double centre;
    double low, high;           /* the range without outliers; for a summary, one stddev each way */
    double bulk_low, bulk_high; /* the range without the farthest hundredth, if those are outliers */
    size_t outliers;
};

struct spread spread_of(struct arena *arena, const char *name, const struct measurement *measurement);

/* One axis for all. Unless it is to be `whole`, a few far outliers may lie beyond its ends. */
struct axis spreads_axis(const struct spread *spreads, size_t count, const char *unit, bool whole);

/* Whiskers, quartiles, median and outliers in one row. Under five samples, each is a dot. */
void draw_box(struct area area, int32_t y, const struct spread *spread, const struct axis *axis);

/* Fills the area. Leaves out what lies beyond the axis. */
void draw_histogram(struct area area, const struct spread *spread, const struct axis *axis);
