/* Axes, which map values to cells, and sparklines. */
#pragma once

#include <math.h>

#include "src/base/number.h"
#include "ui/draw/canvas.h"

enum { BAR_LEVELS = 8 };

struct axis {
    double low, high; /* in base units */
    const char *unit;
};

#define EMPTY_AXIS(base) ((struct axis){INFINITY, -INFINITY, base})

/* Extends the axis to include `value`. NAN changes nothing. */
void axis_cover(struct axis *axis, double value);

/* Makes the axis span at least `fraction` of its largest magnitude, so that a tiny difference does not fill a
 * plot. An axis that is empty or all 0 becomes 0 to 1. */
void axis_widen(struct axis *axis, double fraction);

/* The index of the cell nearest to `value`, where the first and last of `cells` stand for the axis's ends. */
int32_t axis_cell(const struct axis *axis, double value, int32_t cells);

/* `value` as text, with enough digits to tell it from a value that is `step` away. */
struct short_text axis_label(const struct axis *axis, double value, double step, bool with_unit);

/* Draws a row of round numbers, each centred on its position. */
void draw_axis(struct area area, int32_t y, const struct axis *axis);

/* The character for a bar that is `eighths` of a cell high, from 1 to BAR_LEVELS. */
const char *bar_sign(int32_t eighths);

/* The last `width` values as bars, with a gap for each NAN. The scale spans at least `fraction` of them. */
const char *sparkline(struct arena *arena, const double *values, size_t count, int32_t width,
                      double fraction);
