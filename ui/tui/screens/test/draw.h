/* What the Test screen shows, and how it is drawn. */
#pragma once

#include "src/analysis/changes.h"
#include "src/analysis/compare/report.h"
#include "src/model/run.h"
#include "src/stats/rank.h"
#include "ui/tui/widgets/box_plots.h"
#include "ui/views/history/overlay.h"

struct test_page {
    struct history history;
    uint32_t test_id;
    struct history_summary summary;
    struct parameters parameters; /* the test's own */
    size_t cursor;                /* the index of a point of the history */
    size_t shown_points;          /* how many the chart shows, around the cursor */
    bool shows_outliers;          /* the axis reaches even the farthest outlier */
    struct histories overlaid;    /* other histories to draw in the chart */
    struct scaling scaling;
    struct overlay overlay; /* of `history` and `overlaid`; has no lines for the plain chart */

    /* These follow the report: */
    const struct comparison *report;
    enum role against;                             /* shown_reference() */
    const struct comparison_row *rows[ROLE_COUNT]; /* by reference; NULL where the report has none */
    struct changes changes;                        /* none until the search for changes is done */
    struct rank_test rank_test;                    /* of current against the reference */
    bool has_rank_test;
    struct box_plots boxes;
    struct table related; /* of struct comparison_row: other metrics, and tests of similar name */
};

/* Returns how many rows the page took. The plots are sized for the area's height, which is the window's. */
int32_t draw_test_page(struct area area, const struct test_page *page);
