/* The geometric mean of each metric's changes, for each column of a side-by-side comparison. */
#pragma once

#include "src/analysis/compare/comparison.h"

struct geomean_row {
    struct comparison_row row; /* has no series; must be first, as tables cast this to a comparison_row */
    const struct metric *metric;
    const double *changes; /* a fraction for each column; NAN where no test counts */
};

struct geomean_rows VEC_OF(struct geomean_row);

/* A row for each metric among `rows`, which point to struct comparison_row. Muted tests do not count. A
 * metric with only promoted rows gets none, as those were picked for their change. */
struct geomean_rows geomeans_by_metric(struct arena *arena, const struct comparison *comparison,
                                       const void *const *rows, size_t count);
