/* A smooth stand-in for the cost of pages, where all functions have one size.
 *
 * The largest stake is blind to all functions but one, so that most swaps seem to change nothing. The 8th
 * root of the sum of 8th powers sees them all: it leads the search over flat ground, and a swap can be
 * judged without a look at the rest of the page. With real sizes it would misjudge pages of many small
 * functions. */
#pragma once

#include "src/layout/search/placement.h"

/* Its rows have `width` lanes. */
struct blur {
    const struct board *board;
    size_t width;
    const float_lanes *weights;
    const lanes *powers; /* a row by function: integers, which add and subtract without drift */
    lanes *sums;         /* a row by page */
    float *costs;        /* by page */
};

/* Holds until the board is changed by other means. */
struct blur blur_new(struct arena *arena, const struct board *board);

/* Two functions change places, if that adds less than `allowance` to the cost. */
void blur_try_swap(const struct blur *blur, uint32_t a, uint32_t b, float allowance);
