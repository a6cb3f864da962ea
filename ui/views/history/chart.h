/* The history chart, as the Test screen and `history` show it. */
#pragma once

#include "src/analysis/changes.h"
#include "ui/views/history/overlay.h"

enum { CHART_FOOTER_ROWS = 2 }; /* below the plot: the axis with its marks, and the labels */

struct chart_window {
    size_t first, count;            /* the points that are shown */
    const struct run_set *run_sets; /* by role, to mark on the axis; may be NULL */
    const size_t *cursor;           /* a point; may be NULL */
    struct changes changes;         /* to mark on the chart */
};

/* Each draws a chart that fills the area. An overlay shows roles and changes only if it has one machine. */
void draw_history_summary(struct area area, const struct history_summary *summary,
                          const struct chart_window *window);
void draw_overlay(struct area area, const struct overlay *overlay, struct chart_window window);
