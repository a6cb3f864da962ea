/* The candidates of a metric as panels, so that the statistics of many series are computed at once. */
#pragma once

#include "src/analysis/rules/noise/candidate.h"

/* Candidates that have a positive centre in the same runs of the window. */
struct candidate_panel {
    struct panel values; /* logarithms of the centres, worse up, less each series' median before current */
    struct present_runs runs;
    struct candidate **candidates;     /* one for each series */
    struct series_estimate *estimates; /* one for each series, once the noise is estimated; else NULL */
};

struct candidate_panels {
    struct candidate_panel *items;
    size_t count;
};

/* Leaves out the candidates that have no centre before current. */
struct candidate_panels make_candidate_panels(struct arena *arena, const struct candidates *candidates);
