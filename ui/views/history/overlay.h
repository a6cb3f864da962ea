/* The legend and the table of several histories that share a chart. */
#pragma once

#include "src/analysis/overlay.h"
#include "ui/views/history/statistics.h"

/* "A: sort/random" for each of several lines, with its value at `point` unless NULL; then what 100% is. */
struct styled_line overlay_legend(struct arena *arena, const struct overlay *overlay, const size_t *point);

/* A row for each point with a value or a failure, and a column for each line. Unless `only` is NULL, it is
 * the label of the one point to list. The overlay is borrowed. */
struct table overlay_table(struct arena *arena, const struct overlay *overlay, const char *only);
