/* Totals over rows of a comparison: the count of each verdict, and each metric's geometric mean. */
#pragma once

#include "src/analysis/verdict.h"
#include "src/model/metric.h"

/* The two levels of evidence that a value got worse. */
#define WORSE_VERDICTS (VERDICT_BIT(VERDICT_REGRESSED) | VERDICT_BIT(VERDICT_LIKELY))

/* The geometric mean of one metric's ratios of current to reference. Values are never averaged. */
struct geomean {
    const struct metric *metric;
    double log_sum;
    size_t covered; /* rows with a positive, trustworthy value on both sides; no returning test */
    size_t rows;    /* all rows of the metric */
};

/* A zeroed tally is empty. */
struct tally {
    size_t verdicts[VERDICT_COUNT];
    VEC(struct geomean) geomeans; /* those of headline metrics first */
};

/* Counts a row's verdict and adds the row to its metric's mean. Ignores an absent row. */
void tally_add(struct arena *arena, struct tally *tally, const struct metric *metric,
               const struct judgement *judgement);

size_t tally_count(const struct tally *tally, uint32_t verdict_set); /* the rows with those verdicts */

double geomean_change(const struct geomean *geomean); /* a fraction; NAN if the mean covers no row */

/* The geometric mean to show first: that of the headline metric, else of a time, else of a measured metric,
 * else of the metric with the most rows. NULL if the tally is empty. */
const struct geomean *tally_leading_geomean(const struct tally *tally);
