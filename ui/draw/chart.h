/* Values in sequence: the orders of a history, or the samples of a run. */
#pragma once

#include "ui/draw/axis.h"

struct point {
    double low, centre, high; /* NAN for a gap */
    bool failed, is_odd;
};

struct chart {
    const struct point *points;
    size_t count;
    struct axis axis;
};

/* Draws the vertical axis at the left of the area, and returns the rest, for the points. */
struct area draw_chart_axis(struct area area, const struct axis *axis);

/* The same for an axis of natural logarithms, which is labelled with the values themselves. */
struct area draw_log_axis(struct area area, const struct axis *axis);

/* The column of a point, where the plot is `width` wide. */
int32_t chart_column(const struct chart *chart, size_t point, int32_t width);

/* Points that share a column show as their median and their whole range. */
void draw_chart(struct area plot, const struct chart *chart);

#define SEVERAL_LINES "*"

/* Only the centres, each chart's as its sign, and SEVERAL_LINES where they meet. All have one axis and count.
 */
void draw_charts(struct area plot, const struct chart *charts, const char *const *signs, size_t count);

/* Values at equal steps across a plot. */
struct curve {
    const double *values;
    size_t count;
    const char *sign;
    uint8_t style;
};

/* On one axis that includes 0. Curves that meet take turns in the cells. Returns the x of the plot. */
int32_t draw_curves(struct area area, const struct curve *curves, size_t count);
