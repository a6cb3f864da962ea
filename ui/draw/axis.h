/* Axes, which map values to cells, and sparklines. */
#pragma once

#include <math.h>

#include "src/base/number.h"
#include "ui/draw/canvas.h"

enum { BAR_LEVELS = 8 }; /* the heights that a bar can have within one cell */

struct axis {
    double low, high; /* in base units */
    const char *unit;
};

#define EMPTY_AXIS(base) ((struct axis){INFINITY, -INFINITY, base})

void axis_cover(struct axis *axis, double value); /* extends the axis to `value`, unless that is NAN */

/* Makes the axis span at least `fraction` of its largest magnitude, so that a tiny difference does not fill a
 * plot. An axis that is empty or all 0 becomes 0 to 1. */
void axis_widen(struct axis *axis, double fraction);

/* Which of `cells` is nearest to `value`, where the first and last stand for the axis's ends. 0 for NAN. */
int32_t axis_cell(const struct axis *axis, double value, int32_t cells);

/* `value` as text, with enough digits to tell it from a value that is `step` away. */
struct short_text axis_label(const struct axis *axis, double value, double step, bool with_unit);

/* Draws a row of round numbers, each centred on its position. Only the highest has the unit. */
void draw_axis(struct area area, int32_t y, const struct axis *axis);

const char *bar_sign(int32_t eighths); /* a bar that is 1 to BAR_LEVELS eighths of a cell high */
