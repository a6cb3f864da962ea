/* The history chart, as the Test screen and `history` show it. */
#pragma once

#include "src/analysis/changes.h"
#include "ui/views/history/overlay.h"

enum { CHART_FOOT = 2 }; /* rows below the points: the axis with its marks, and the labels */

struct chart_window {
    size_t first, count;            /* the stops that are shown */
    const struct run_set *run_sets; /* ROLE_COUNT of them to mark on the axis; may be NULL */
    const size_t *cursor;           /* a stop; may be NULL */
    struct changes changes;
};

/* Fills the area. */
void draw_history_summary(struct area area, const struct history_summary *history_summary,
                          const struct chart_window *window);

/* The same for an overlay, whose stops the window counts. Picks and changes show only with one machine. */
void draw_overlay(struct area area, const struct overlay *overlay, struct chart_window window);
