/* Finds the noise that a series shares with a few others, its peers, such as one benchmark at other sizes. */
#pragma once

#include <stdint.h>

#include "src/base/arena.h"

enum { MAX_PEERS = 4 };

/* A series' distance from its level at each point, in standard deviations; 0 in gaps. */
struct residual_row {
    float *values;     /* the first is that of the point `first` */
    float *clipped;    /* the same without extremes, for correlations */
    float squares;     /* the sum of the squares of those */
    size_t first, end; /* the points that the row covers: whole vectors, or none */
};

/* A row of zeros that covers `count` > 0 rising points. It covers none if the points are too few or too far
 * apart to show a correlation, so memory is linear in `count`. */
struct residual_row residual_row_new(struct arena *arena, const uint32_t *points, size_t count);
void residual_row_finish(struct residual_row *row); /* once its `values` are set */

/* The rows that predict another row, with their regression weights. A zeroed struct has no peers. */
struct peers {
    const struct residual_row *rows[MAX_PEERS];
    double weights[MAX_PEERS];
    size_t count;
};

/* Finds the rows that best predict `row`. Only nearby rows are tried, so the cost for all rows is linear. */
struct peers peers_fit(const struct residual_row *rows, size_t row_count, size_t row);

/* The residual that the peers predict at a point. */
double peers_predict(const struct peers *peers, size_t point);
