/* Private to db/: finds the series that are taken to be exact, although their samples vary within a run or
 * between the repeats of an order. Such a series is measured, unless its file or a setting says otherwise. */
#pragma once

#include "db/read/scan.h"

/* What has been seen of one series. */
struct observation {
    const struct order *order; /* of the latest centre */
    double centre;
    bool varies;
};

/* With only the arena of its index set, a variation is empty. */
struct variation {
    struct series_index index;
    VEC(struct observation) observations;
    const struct machine *machine; /* of the latest vector */
    struct interner exact_metrics; /* of that machine */
};

/* Notes which series vary in the scan's current vector, if its metric is only assumed to be exact. Call this
 * before reading the vector's centres, and for the runs of one order in a row. */
void variation_add_vector(struct variation *variation, const struct centre_scan *scan);

/* `metric`, or a measured copy where the test's samples vary in a metric that is exact without a setting. */
const struct metric *variation_correct_metric(struct variation *variation, struct arena *arena, uint32_t test,
                                              const struct metric *metric);

/* Applies variation_correct_metric() to every series and side. */
void variation_apply(struct variation *variation, struct arena *arena, struct series_table *table);

/* `metric`, or a measured copy of it if it is exact. */
const struct metric *metric_as_measured(struct arena *arena, const struct metric *metric);
