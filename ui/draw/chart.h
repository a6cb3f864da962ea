/* The line chart, for histories, overlays, samples in the order taken, cumulative curves and page faults.
 * A caller fills in a struct chart, in base units, and draw_chart() lays it out. */
#pragma once

#include "ui/draw/chart_model.h"

enum { CHART_FOOTER_ROWS = 2 }; /* below the plot: the x axis with its marks, and its labels */

const char *band_legend_sign(void); /* a piece of a band, as it is drawn */

/* Fills the area with the y axis, the plot, and CHART_FOOTER_ROWS rows for the x axis. */
void draw_chart(struct area area, const struct chart *chart);
