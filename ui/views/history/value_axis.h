/* Chooses the y axis of a history's chart. */
#pragma once

#include "ui/views/history/chart_model.h"

/* Up to so many points, the axis covers their samples, and not only their centres. */
enum { MAX_POINTS_WITH_RANGES = 6 };

/* Sets `chart.y`, `far_points` and `unplotted` for the points that the chart shows. */
void fit_value_axis(struct arena *arena, struct history_chart *chart, const struct charted_history *history,
                    const struct chart_window *window);
