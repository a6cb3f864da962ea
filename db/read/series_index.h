/* Private to db/: finds a series by its metric and test id, a vector at a time. */
#pragma once

#include "src/base/intern.h"
#include "src/model/series.h"

/* Empty with only its arena set. The index remembers a metric's address, so metrics must outlive it. */
struct series_index {
    struct arena *arena;
    struct interner metrics, keys; /* metrics' names; pairs of such a name and a block */
    VEC(uint32_t *) blocks;        /* BLOCK_TESTS entries for each key */

    /* The last lookup, which the next one usually repeats: */
    const struct metric *metric;
    uint32_t block, *entries;
};

/* The writable entries for the test's block, or for the test alone. Each is a series' index + 1, or 0. */
uint32_t *series_index_block(struct series_index *index, const struct metric *metric, uint32_t test);
uint32_t *series_index_entry(struct series_index *index, const struct metric *metric, uint32_t test);

/* Compares by test and then metric, for any struct that starts with a struct series. */
int compare_series(const void *a, const void *b);

/* Scales a centre from a vector of `metric`. NAN for a unit other than the series'. */
double series_scale_centre(const struct series *series, const struct metric *metric, double centre);

/* Scales and sets a centre, unless series_scale_centre() gives NAN. */
void series_set_centre(struct series *series, size_t run_index, const struct metric *metric, double centre);

double *centres_new(struct arena *arena, size_t count); /* an array of `count` NANs */
