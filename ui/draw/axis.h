/* Axes, which map values to cells, and their ticks. */
#pragma once

#include <math.h>

#include "src/base/number.h"
#include "ui/draw/canvas.h"

enum { BAR_LEVELS = 8 }; /* the heights that a bar can have within one cell */

struct axis {
    double low, high; /* in base units */
    const char *unit;
    bool is_log; /* both ends are then above 0 */
};

#define EMPTY_AXIS(base) ((struct axis){INFINITY, -INFINITY, base, false})

void axis_cover(struct axis *axis, double value); /* extends the axis to `value`, unless that is NAN */

/* Makes the axis span at least `fraction` of its largest magnitude, so that a tiny difference does not fill a
 * plot. An axis that is empty or all 0 becomes 0 to 1. */
void axis_widen(struct axis *axis, double fraction);

/* Where the value lies: 0 at the low end, 1 at the high end, and beyond those for a value beyond the axis.
 * NAN for NAN, and for a value that a logarithmic axis cannot show. */
double axis_share(const struct axis *axis, double value);

/* Which of `cells` is nearest to `value`, where the first and last stand for the axis's ends. 0 for NAN. */
int32_t axis_cell(const struct axis *axis, double value, int32_t cells);

struct tick {
    double value;
    struct short_text number, label; /* without the unit, and with it */
};

struct ticks VEC_OF(struct tick); /* rising */

/* Round values for a horizontal axis of `cells`. Their steps, or on a logarithmic axis the values themselves,
 * are 1, 2 or 5 times a power of ten in the unit that is shown. */
struct ticks axis_ticks(struct arena *arena, const struct axis *axis, int32_t cells);

/* Round values for a vertical axis. Widens the axis to the outer edges of `rows` rows, and a linear axis so
 * that each tick lies in the middle of its row. */
struct ticks axis_fit_to_rows(struct arena *arena, struct axis *axis, int32_t rows);

/* Draws a row of round numbers, each centred on its position. If they share a unit, only the highest has it.
 */
void draw_axis(struct area area, int32_t y, const struct axis *axis);

const char *bar_sign(int32_t eighths); /* a bar that is 1 to BAR_LEVELS eighths of a cell high */
