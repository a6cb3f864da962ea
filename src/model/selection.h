/* Which tests and metrics a table covers. */
#pragma once

#include "src/base/pattern.h"
#include "src/base/text.h"
#include "src/model/metric.h"

/* A zeroed selection covers everything. */
struct selection {
    const struct pattern *filter; /* on test names */
    struct texts metrics;         /* names or titles */
};

/* Whether the selection covers the series. A NULL test fails any filter, and a NULL metric any `metrics`. */
bool selection_matches(const struct selection *selection, const char *test, const struct metric *metric);

/* Whether the metric is hidden and left out of totals: muted, or minor while no metric is selected. */
bool selection_hides_metric(const struct selection *selection, const struct metric *metric);
