/* What the Test screen shows. */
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
    struct history_summary history_summary;
    struct parameters parameters; /* the test's own */
    size_t cursor;                /* a stop of the course */
    size_t zoom;                  /* how many stops the chart shows */
    bool shows_whole;             /* the axis reaches even the farthest outlier */
    struct histories overlaid;    /* are drawn with it */
    struct scaling scaling;
    struct overlay overlay; /* of all of them; without lines for the plain chart */

    /* These follow the report: */
    const struct comparison *report;
    enum role against;
    const struct comparison_row *rows[ROLE_COUNT]; /* by reference; NULL where the report has none */
    struct changes changes;                        /* none until the survey is done */
    struct rank_test rank_test;                    /* of current against the reference */
    bool has_rank_test;
    struct sides sides;
    struct table related; /* of struct comparison_row */
};

/* The area's height is the window's, which the plots are sized for. Returns the page's. */
int32_t draw_test_page(struct area area, const struct test_page *page);
