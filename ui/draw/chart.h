/* Charts of values in sequence: the points of a history, or the samples of a run. */
#pragma once

#include "src/analysis/spread.h"
#include "ui/draw/axis.h"

struct chart {
    const struct value_range *ranges; /* from left to right */
    size_t count;
    struct axis axis;
};

/* Both draw the vertical axis at the left of the area, and return the rest of the area: the plot. If
 * `is_log`, the axis holds natural logarithms but is labelled with plain values. */
struct area draw_chart_axis(struct area area, const struct axis *axis);
struct area draw_labelled_axis(struct area area, const struct axis *axis, bool is_log);

/* The x of the range at `index`, in a plot that is `width` cells wide. */
int32_t chart_x(const struct chart *chart, size_t index, int32_t width);

/* Draws the ranges, joining distant ones with dots. Ranges that share an x merge around their median. */
void draw_chart(struct area plot, const struct chart *chart);

#define OVERLAP_SIGN "*"

/* Draws the centres of several charts, each chart with its own sign and the first in bold. OVERLAP_SIGN shows
 * where they meet, and × a failure. All charts must have the same axis and count. */
void draw_charts(struct area plot, const struct chart *charts, const char *const *signs, size_t count);

struct curve {
    const double *values; /* at equal steps across a plot */
    size_t count;
    const char *sign;
    uint16_t style;
};

/* Draws an axis that includes 0 and 1, and the curves, alternating where they meet. Returns the plot's x. */
int32_t draw_curves(struct area area, const struct curve *curves, size_t count);
