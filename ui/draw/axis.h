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

/* Extends the axis to `value`, unless that is NAN. This and others are inline for the sake of sparklines. */
static inline void axis_cover(struct axis *axis, double value)
{
    axis->low = value < axis->low ? value : axis->low;
    axis->high = value > axis->high ? value : axis->high;
}

/* Half of the distance between the ends, since the whole distance could overflow. */
static inline double axis_half_span(const struct axis *axis)
{
    return axis->high / 2 - axis->low / 2;
}

/* Makes the axis span at least `fraction` of its largest magnitude, so that a tiny difference does not fill a
 * plot. An axis that is empty or all 0 becomes 0 to 1. */
void axis_widen(struct axis *axis, double fraction);

/* Where the value lies: 0 at the low end, 1 at the high end, and beyond those for a value beyond the axis.
 * NAN for NAN, and for a value that a logarithmic axis cannot show. */
static inline double axis_share(const struct axis *axis, double value)
{
    if (axis->is_log)
        return value > 0 ? (log(value) - log(axis->low)) / (log(axis->high) - log(axis->low)) : NAN;
    return (value / 2 - axis->low / 2) / axis_half_span(axis);
}

/* Which of `cells` is nearest to `value`, where the first and last stand for the axis's ends. 0 for NAN. */
static inline int32_t axis_cell(const struct axis *axis, double value, int32_t cells)
{
    const double share = axis_share(axis, value), above_low = share > 0 ? share : 0;
    const double position = MIN(above_low, 1) * MAX(cells - 1, 0);
    return (int32_t)position + (position - (int32_t)position >= 0.5);
}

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

/* A bar that is 1 to BAR_LEVELS eighths of a cell high. */
static inline const char *bar_sign(int32_t eighths)
{
    static const char bars[BAR_LEVELS][BAR_BYTES + 1] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    return bars[eighths - 1];
}
