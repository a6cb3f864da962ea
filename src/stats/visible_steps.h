/* The steps that anyone can see in a series of logarithms: a wide gap separates all nearby values on one side
 * from all on the other. No model of the noise is involved, so none can explain such a step away. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Whether a visible step leads to the value at `index`, which is from 1 to `count` - 1. */
bool is_visible_step(const double *values, size_t count, size_t index);

struct interval {
    double low, high;
};

/* The values that lie between the two sides of that step; from 0 to 0 if there is no visible step. */
struct interval gap_of_visible_step(const double *values, size_t count, size_t index);
