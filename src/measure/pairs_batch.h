/* Turns paired comparisons into runs that a cache or a bundle can hold; see src/model/paired_run.h. */
#pragma once

#include "src/measure/profiler.h"
#include "src/measure/version.h"
#include "src/model/batch.h"

/* What the runs say besides their samples. */
struct pairs_origin {
    const char *machine;
    const struct versions *versions;
    const char *program, *build; /* shell commands; either may be NULL */
    double threshold;            /* of the rows that have none of their own, as a fraction */
    int64_t time;
    uint64_t seed; /* random, so that no two comparisons ever get the same orders */
};

/* The machine for pairs that were measured on `name`: "NAME-pairs", or "pairs" for NULL. Since no machine of
 * imported results is called so by chance, pairs stay out of histories, also in the cache of a colleague. */
const char *pairs_machine_name(struct arena *arena, const char *name);

/* Adds the old run and then the new run, at orders such as "old-3fa91c2e main" and "new-3fa91c2e working
 * tree". The runs borrow the comparison's values and metrics. */
void batch_add_pairs(struct arena *arena, struct batch *batch, const struct pairs_origin *origin,
                     const struct paired_comparison *comparison);

/* Adds the profiles to the orders of the two runs that were added last. */
void batch_add_profiles(struct arena *arena, struct batch *batch, const struct profiled_pair *pair);
