/* Box plots and histograms of a measurement's samples. */
#pragma once

#include "src/analysis/spread.h"
#include "ui/draw/axis.h"

/* One axis for all the spreads. Without `covers_all`, a few far outliers may lie beyond its ends. */
struct axis axis_for_spreads(const struct spread *spreads, size_t count, const char *unit, bool covers_all);

const char *outlier_sign(const struct spread *spread); /* a ring; a dot if the outliers are many */

/* Draws whiskers, quartiles, median and outliers in one row; for under five samples, whiskers and dots. */
void draw_box_plot(struct area area, int32_t y, const struct spread *spread, const struct axis *axis,
                   uint16_t style);

/* Fills the area with bars for the number of samples in equal bins. Samples beyond the axis are left out. */
void draw_histogram(struct area area, const struct spread *spread, const struct axis *axis, uint16_t style);
