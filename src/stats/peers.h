/* Finds the noise that a series shares with a few others, its peers, such as one benchmark at other sizes. */
#pragma once

#include "src/base/arena.h"

enum { MAX_PEERS = 4 };

/* A row for each series: its distance from its level at each point, in standard deviations; 0 in gaps. */
struct residuals {
    float *values;
    size_t rows, point_count, stride; /* rows are padded with zeros to whole vectors */
};

struct residuals residuals_new(struct arena *arena, size_t rows, size_t point_count);
float *residuals_row(const struct residuals *residuals, size_t row);

/* The rows that predict another row, with their regression weights. A zeroed struct has no peers. */
struct peers {
    const float *rows[MAX_PEERS];
    double weights[MAX_PEERS];
    size_t count;
};

/* Finds the rows that best predict `row`. Only nearby rows are tried, so the cost for all rows is linear. */
struct peers peers_fit(const struct residuals *residuals, size_t row);

/* The residual that the peers predict at a point. */
double peers_predict(const struct peers *peers, size_t point);
