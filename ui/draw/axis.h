/* From values to cells. */
#pragma once

#include <math.h>

#include "src/base/number.h"
#include "ui/draw/canvas.h"

struct axis {
    double low, high; /* in base units */
    const char *unit;
};

#define EMPTY_AXIS(base) ((struct axis){INFINITY, -INFINITY, base})

/* NAN changes nothing. */
void axis_cover(struct axis *axis, double value);

/* Makes it span at least `fraction` of its values, so that a trifle does not fill a plot. An empty
 * axis becomes one around 0. */
void axis_widen(struct axis *axis, double fraction);

/* The nearest of `cells` cells, whose first and last stand for the ends of the axis. */
int32_t axis_cell(const struct axis *axis, double value, int32_t cells);

/* A value with enough digits to tell it from one that is `step` away. */
struct short_text axis_label(const struct axis *axis, double value, double step, bool with_unit);

/* A row of round numbers, each centred on its place. */
void draw_axis(struct area area, int32_t y, const struct axis *axis);

/* A bar of `eighths` of a cell, from 1 to 8. */
const char *bar_sign(int32_t eighths);

/* The last `width` values as bars, with a gap for each NAN. The bars span at least `fraction`. */
const char *sparkline(struct arena *arena, const double *values, size_t count, int32_t width,
                      double fraction);
