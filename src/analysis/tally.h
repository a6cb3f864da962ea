/* What some rows of a comparison add up to. */
#pragma once

#include "src/analysis/verdict.h"
#include "src/model/metric.h"

/* Metrics are never mixed, and only ratios are averaged, never values. */
struct geomean {
    const struct metric *metric;
    double log_sum;
    size_t covered; /* rows with a positive, trustworthy value on both sides */
    size_t rows;
};

/* Zeroed, it is empty. */
struct tally {
    size_t verdicts[VERDICT_COUNT];
    VEC(struct geomean) geomeans;
};

void tally_add(struct arena *arena, struct tally *tally, const struct metric *metric,
               const struct judgement *judgement);

/* How many rows have one of these verdicts. */
size_t tally_count(const struct tally *tally, uint32_t verdicts);

/* The typical change as a fraction; NAN if it covers no test. */
double geomean_change(const struct geomean *geomean);

/* That of the headline metric, or else of a measured metric, or else of the metric with the most rows. NULL
 * if the tally is empty. */
const struct geomean *tally_leading_geomean(const struct tally *tally);
