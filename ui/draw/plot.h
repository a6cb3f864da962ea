/* Private to the chart: the rectangle between its axes, with the band, the lines and their signs. */
#pragma once

#include "ui/draw/chart_model.h"
#include "ui/draw/raster.h"

struct plot {
    struct area area; /* at least one cell */
    struct axis x, y; /* `y` reaches the outer edges of the rows */
};

int32_t plot_column(const struct plot *plot, double x);

/* The row of a value. For a value beyond the axis that is the nearest row, and for NAN the lowest. */
int32_t plot_row(const struct plot *plot, double y);

const struct chart_point *line_end(const struct chart_line *line); /* the last point with a value, or NULL */

void draw_plot(const struct plot *plot, const struct chart *chart);
