/* Noise that a few series share, as the sizes of one benchmark do. */
#pragma once

#include "src/base/arena.h"

enum { MAX_PEERS = 4 };

/* A row for each series: how many deviations it lies off its level at each place, and 0 in gaps. */
struct errors {
    float *values;
    size_t rows, places;
};

struct errors errors_new(struct arena *arena, size_t rows, size_t places);
float *errors_row(const struct errors *errors, size_t row);

/* Zeroed, there are none. */
struct peers {
    const float *rows[MAX_PEERS];
    double weights[MAX_PEERS];
    size_t count;
};

/* The rows that best predict this one. Only nearby rows are tried, which keeps a suite's cost linear. */
struct peers peers_of(const struct errors *errors, size_t row);

double peers_predict(const struct peers *peers, size_t place);
