/* A smooth approximation of the cost of pages, where all functions have one size.
 *
 * The largest remaining share on a page ignores all functions but one, so most swaps seem to change nothing.
 * The 8th root of the sum of 8th powers depends on them all: it leads the search across plateaus, and a swap
 * can be judged without reading the rest of the page. With real sizes it would misjudge pages of many small
 * functions. */
#pragma once

#include "src/layout/search/placement.h"

struct smooth_cost {
    const struct placement *placement;
    size_t width; /* of a row, in vectors */
    const float_lanes *weights;
    const lanes *powers; /* a row for each function: integers, which add and subtract without drift */
    lanes *sums;         /* a row for each page */
    float *costs;        /* by page */
};

/* The result is valid until anything but smooth_cost_try_swap() changes the placement. */
struct smooth_cost smooth_cost_new(struct arena *arena, const struct placement *placement);

/* Swaps two functions, if that adds less than `max_increase` to the smooth cost. */
void smooth_cost_try_swap(const struct smooth_cost *smooth, uint32_t a, uint32_t b, float max_increase);
