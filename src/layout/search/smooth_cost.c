#include "src/layout/search/smooth_cost.h"

#include <math.h>

enum { FLOAT_ONE_BITS = 0x3f800000 };

/* The bits of a float are nearly its logarithm, so an eighth of them is its 8th root, to within 6%. */
#define EIGHTH_ROOTS(sums)                                                     \
    ((float_lanes)(((lanes) __builtin_convertvector(sums, float_lanes) >> 3) + \
                   (FLOAT_ONE_BITS - FLOAT_ONE_BITS / 8)))

static float smooth_page_cost(const struct smooth_cost *smooth, uint32_t page)
{
    float_lanes cost = {0};
    for (size_t i = 0; i < smooth->width; i++)
        cost += EIGHTH_ROOTS(smooth->sums[page * smooth->width + i]) * smooth->weights[i];
    return SUM_OF_LANES(cost);
}

VECTORISED void smooth_cost_try_swap(const struct smooth_cost *smooth, uint32_t a, uint32_t b,
                                     float max_increase)
{
    const struct placement *placement = smooth->placement;
    const size_t width = smooth->width;
    const uint32_t start_a = placement->starts[a], page_a = start_a >> placement->page_shift,
                   start_b = placement->starts[b], page_b = start_b >> placement->page_shift;
    if (page_a == page_b)
        return;
    lanes *sums_a = smooth->sums + page_a * width, *sums_b = smooth->sums + page_b * width;
    const lanes *powers_a = smooth->powers + a * width, *powers_b = smooth->powers + b * width;
    float_lanes costs_a = {0}, costs_b = {0};
    for (size_t i = 0; i < width; i++) {
        const lanes change = powers_b[i] - powers_a[i];
        costs_a += EIGHTH_ROOTS(sums_a[i] + change) * smooth->weights[i];
        costs_b += EIGHTH_ROOTS(sums_b[i] - change) * smooth->weights[i];
    }
    const float_lanes both = costs_a + costs_b;
    if (SUM_OF_LANES(both) - smooth->costs[page_a] - smooth->costs[page_b] >= max_increase)
        return;
    for (size_t i = 0; i < width; i++) {
        sums_a[i] += powers_b[i] - powers_a[i];
        sums_b[i] -= powers_b[i] - powers_a[i];
    }
    smooth->costs[page_a] = SUM_OF_LANES(costs_a);
    smooth->costs[page_b] = SUM_OF_LANES(costs_b);
    place_function(placement, a, start_b);
    place_function(placement, b, start_a);
}

/* The 8th power of a remaining share, scaled so that FULL_SHARE gives `full`. At least 1 for any call. */
static int32_t eighth_power(int16_t remaining, double full)
{
    const double share = (double)remaining / FULL_SHARE, fourth = (share * share) * (share * share);
    return (int32_t)(full * (fourth * fourth)) + (remaining > 0);
}

struct smooth_cost smooth_cost_new(struct arena *arena, const struct placement *placement)
{
    const size_t width = placement->width / LANES;
    const double full = (double)(INT32_MAX >> placement->page_shift) / 2; /* so that a page's sum fits */
    float_lanes *weights = NEW(arena, float_lanes, width);
    lanes *powers = NEW(arena, lanes, placement->count * width);
    lanes *sums = NEW(arena, lanes, placement->pages * width);
    float *costs = NEW(arena, float, placement->pages);
    const struct smooth_cost smooth = {placement, width, weights, powers, sums, costs};
    for (size_t i = 0; i < placement->width; i++)
        weights[i / LANES][i % LANES] = (float)(placement->weights[i] * FULL_SHARE / sqrt(sqrt(sqrt(full))));
    for (size_t i = 0; i < placement->count * placement->width; i++)
        powers[i / LANES][i % LANES] = eighth_power(placement->shares[i], full);
    for (uint32_t block = 0; block < placement->blocks; block++)
        for (size_t i = 0; i < width; i++)
            sums[(block >> placement->page_shift) * width + i] +=
                powers[placement->owners[block] * width + i];
    for (uint32_t page = 0; page < placement->pages; page++)
        smooth.costs[page] = smooth_page_cost(&smooth, page);
    return smooth;
}
