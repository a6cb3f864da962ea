/* The Test screen's sections that show every sample, with the roles next to each other. */
#pragma once

#include "ui/tui/widgets/box_plots.h"

/* Each draws from row `y` on and returns the next y, which is `y` if there is nothing to show. */
int32_t draw_sample_charts(struct area area, int32_t y, const struct box_plots *boxes, int32_t rows,
                           bool shows_outliers);
int32_t draw_raw_values(struct area area, int32_t y, const struct box_plots *boxes);
