/* Relative changes with their intervals, on an axis around 0. All figures are fractions. */
#pragma once

#include "ui/draw/canvas.h"

struct interval_plot {
    double change, low, high; /* each may be NAN */
    double threshold;
    uint16_t style;
};

/* How far the axis must reach to either side for the plot. What is far out gets an arrow instead. */
double interval_reach(const struct interval_plot *plot);

/* A round reach of at least `needed`. It shrinks from `present`, which may be 0, only with room to spare, so
 * that a live axis does not flicker. */
double round_reach(double needed, double present);

void draw_interval_axis(struct area line, double reach);
void draw_interval(struct area line, const struct interval_plot *plot,
                   double reach); /* over marks at 0 and ± the threshold */
