/* A history to be charted, the part of it to show, and the chart that results. */
#pragma once

#include "src/analysis/noise_band.h"
#include "src/analysis/overlay.h"
#include "ui/draw/chart_model.h"

/* What is to be charted. Everything is borrowed, or lives in the arena that it was made in. */
struct charted_history {
    const struct run_set *points; /* all of the machine, or of the overlay */
    const char **names;           /* brief_label() of each point */
    const char **axis_names;      /* from axis_point_names() */
    size_t first, end;            /* the points from the first result to the last, and current */
    bool is_dated;                /* points_are_dated() holds for those */

    struct charted_line {
        const struct value_range *ranges; /* one for each point */
        const char *sign;                 /* NULL for a line that is alone */
        uint16_t style;
    } lines[MAX_OVERLAY_LINES];
    size_t line_count;
    const char *unit;
    bool is_exact;

    /* Each of these may be zero: */
    struct changes changes;
    const struct run_set *roles; /* indexed by enum role */
    struct judged_points judged;
    struct noise_band band;
};

/* An automatic scale is logarithmic if the values are above 0, and the largest is many times the smallest. */
enum y_scale { SCALE_AUTOMATIC, SCALE_LINEAR, SCALE_LOG };

struct chart_window {
    size_t shown;         /* how many points to show around the cursor; 0 for all */
    const size_t *cursor; /* a point; may be NULL */
    enum y_scale scale;
    bool cuts_far_points; /* a few values that would flatten all others lie beyond the axis */
};

/* A chart that is ready for draw_chart(), and what its legend has to say. */
struct history_chart {
    struct chart chart;
    size_t first, count; /* the points that are shown */
    size_t far_points;   /* beyond the axis */
    size_t unplotted;    /* values that a logarithmic axis cannot show */
    bool refuses_log;    /* the axis is linear, since a logarithmic one could show no value */
};
