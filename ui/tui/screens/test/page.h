/* What the Test screen shows. The page is made of sections. Each draws from a row `y` on and returns the next
 * y, which is `y` itself if the section has nothing to say. */
#pragma once

#include "src/analysis/compare/report.h"
#include "src/analysis/sample_shape.h"
#include "src/base/units.h"
#include "src/model/run.h"
#include "src/stats/rank.h"
#include "ui/draw/thinning.h"
#include "ui/tui/widgets/box_plots.h"
#include "ui/views/history/chart.h"
#include "ui/views/history/overlay.h"

enum { UNLIMITED = INT32_MAX / 4 }; /* rows */

/* One unit and one number of decimals for all raw values, so that the digits line up. */
struct raw_format {
    struct display_unit unit;
    int decimals;
    int32_t width; /* with a cell for the outlier's mark, and one to spare */
};

struct test_page {
    struct history history;
    uint32_t test_id;
    struct history_summary summary;
    struct parameters parameters; /* the test's own */
    size_t cursor;                /* the index of a point of the history */
    size_t shown_points;          /* how many the chart shows, around the cursor; 0 for all */
    bool shows_outliers;          /* the axes reach even the farthest values */
    struct histories overlaid;    /* other histories to draw in the chart */
    bool is_normalised;
    enum y_scale scale;

    /* These follow the report: */
    const struct comparison *report;
    enum role against;                             /* shown_reference() */
    const struct comparison_row *rows[ROLE_COUNT]; /* by reference; NULL where the report has none */
    struct changes changes;                        /* none until the search for changes is done */
    struct overlay overlay;              /* of `history` and `overlaid`; has no lines for the plain chart */
    struct charted_history own, charted; /* of `history`; the same, or of the overlay if that has lines */
    struct rank_test rank_test;          /* of current against the reference */
    double reference_median;             /* of the samples in the rank test */
    bool has_rank_test;
    struct box_plots boxes;
    struct sample_shape shapes[MAX_BOXES];     /* of the boxes of roles */
    struct thinned_samples samples[MAX_BOXES]; /* likewise */
    struct raw_format raw_format;
    struct table related; /* of struct comparison_row: other metrics, and tests of similar name */
};
