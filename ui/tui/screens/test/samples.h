/* The Test screen's sections that show every sample, with the roles next to each other. */
#pragma once

#include "ui/tui/widgets/box_plots.h"

/* Each draws from row `y` on and returns the next y, which is `y` if there is nothing to show. */
int32_t draw_sequences(struct area area, int32_t y, const struct sides *sides, int32_t rows, bool whole);
int32_t draw_raw_values(struct area area, int32_t y, const struct sides *sides);
