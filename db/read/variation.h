/* Private to db/: finds the series that are taken to be exact, although their samples vary within a run or
 * between the repeats of an order. Such a series is measured, unless its file or a setting says otherwise. */
#pragma once

#include "db/read/scan.h"

struct observation {
    const struct order *order; /* of the latest centre */
    double centre;
    bool varies;
};

/* With only the arena of its index set, it is empty. */
struct variation {
    struct series_index index;
    VEC(struct observation) observations;
    const struct machine *machine; /* of the latest vector */
    struct interner exact_metrics; /* of that machine */
};

/* Looks at the scan's current vector, before any of its centres is taken. An order's runs must come together.
 */
void variation_add_vector(struct variation *variation, const struct centre_scan *scan);

/* `metric`, or a measured copy of it if the test's samples have varied. */
const struct metric *variation_metric(struct variation *variation, struct arena *arena, uint32_t test,
                                      const struct metric *metric);

/* The same for every series and side. */
void variation_apply(struct variation *variation, struct arena *arena, struct series_table *series_table);

/* `metric`, or a measured copy of it if it is exact. */
const struct metric *as_measured(struct arena *arena, const struct metric *metric);
