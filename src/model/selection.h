/* Which tests and metrics a table covers. */
#pragma once

#include "src/base/pattern.h"
#include "src/base/text.h"
#include "src/model/metric.h"

/* Zeroed, it covers everything. */
struct selection {
    const struct pattern *filter; /* on test names */
    struct texts metrics;         /* names or display names */
};

/* A NULL test or quantity passes only where nothing is asked of it. */
bool selection_holds(const struct selection *selection, const char *test, const struct metric *metric);

/* Whether its rows are out of sight and of the totals: muted, or minor while no metric is named. */
bool selection_folds(const struct selection *selection, const struct metric *metric);
