/* Private to db/: finds a series by its metric and test id, a vector at a time. */
#pragma once

#include <math.h>

#include "src/base/intern.h"
#include "src/base/text.h"
#include "src/model/series.h"

enum { REMEMBERED_LOOKUPS = 8 };

/* Empty with only its arena set. The index remembers a metric's address, so metrics must outlive it. */
struct series_index {
    struct arena *arena;
    struct interner metrics, keys; /* metrics' names; pairs of such a name and a block */
    VEC(uint32_t *) blocks;        /* BLOCK_TESTS entries for each key */

    /* Recent lookups, which the next ones usually repeat, by the metric's address: */
    struct block_lookup {
        const struct metric *metric;
        uint32_t block, *entries;
    } lookups[REMEMBERED_LOOKUPS];
};

/* The writable entries for the test's block, or for the test alone. Each is a series' index + 1, or 0. */
uint32_t *series_index_block(struct series_index *index, const struct metric *metric, uint32_t test);
uint32_t *series_index_entry(struct series_index *index, const struct metric *metric, uint32_t test);

/* Compares by test and then metric, for any struct that starts with a struct series. */
int compare_series(const void *a, const void *b);

/* Gives the table a copy of its list of series, in `arena`, and sorted as by compare_series(). */
void series_table_sort(struct arena *arena, struct series_table *table);

static inline bool series_has_unit_of(const struct series *series, const struct metric *metric)
{
    return series->metric == metric || text_equal(series->metric->unit, metric->unit);
}

/* Scales a centre from a vector of `metric`. NAN for a unit other than the series'. */
static inline double series_scale_centre(const struct series *series, const struct metric *metric,
                                         double centre)
{
    const double value = scaled(centre, metric->scale);
    return isfinite(value) && series_has_unit_of(series, metric) ? value : NAN;
}
