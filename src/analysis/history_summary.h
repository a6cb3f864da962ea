/* One series over all points of its history, with the runs of each point pooled and summarised. */
#pragma once

#include "src/analysis/spread.h"
#include "src/model/series.h"

struct point_summary {
    struct spread spread; /* named by the point's label; must be first, as tables cast this to a spread */
    struct run_set run_set;
    double change; /* of the centre as a fraction, since the last point that has a value */
};

struct history_summary {
    struct point_summary *summaries; /* one for each point */
    struct value_range *ranges;      /* one for each point, with `is_odd` set */
    size_t count;
    const struct metric *metric;
};

struct history_summary history_summary_of(struct arena *arena, const struct history *history);
