/* Private to db/: finds a series by its metric and test id, a vector at a time. */
#pragma once

#include "src/base/intern.h"
#include "src/model/series.h"

/* With only its arena set, it is empty. It knows a quantity again by its address, so those that it is
 * asked about must last while it is in use. */
struct series_index {
    struct arena *arena;
    struct interner metrics, keys;
    VEC(uint32_t *) blocks;

    /* What was asked for last, and most often is again: */
    const struct metric *metric;
    uint32_t block, *entries;
};

/* An entry for each slot of the test's block: the series' number + 1, or 0. */
uint32_t *index_block(struct series_index *index, const struct metric *metric, uint32_t test);
uint32_t *index_entry(struct series_index *index, const struct metric *metric, uint32_t test);

/* By test and then metric, for anything that starts with a struct series. */
int compare_series(const void *a, const void *b);

/* From a vector of this quantity. One in another unit than the series' leaves a gap. */
void series_set_centre(struct series *series, size_t place, const struct metric *metric, double centre);

/* NAN for each run. */
double *centres_new(struct arena *arena, size_t count);
