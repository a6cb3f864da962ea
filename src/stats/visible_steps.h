/* The steps that anyone can see in a series of logarithms: a wide gap separates all nearby values on one side
 * from all on the other. No model of the noise is involved, so none can explain such a step away. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Whether a visible step leads to the value at `index`, which is from 1 to `count` - 1. */
bool is_visible_step(const double *values, size_t count, size_t index);
