/* The heading of a section of the Test screen that has a legend. */
#pragma once

#include "ui/draw/canvas.h"

/* How many of the legend's first parts fit beside the title. */
size_t legend_parts_in_heading(struct area area, const char *title, const struct styled_line *legend);

/* Draws the heading with those parts at its right. */
void draw_heading_with_legend(struct area area, int32_t y, const char *title, struct styled_line legend);
