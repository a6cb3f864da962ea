#include "src/layout/search/smooth_cost.h"

#include <math.h>

enum { ONE_BITS = 0x3f800000 };

/* The bits of a float are nearly its logarithm, so an eighth of them is its 8th root, to within 6%. */
#define ROOTS(sums) \
    ((float_lanes)(((lanes) __builtin_convertvector(sums, float_lanes) >> 3) + (ONE_BITS - ONE_BITS / 8)))

static void add(const struct blur *blur, uint32_t page, uint32_t function)
{
    for (size_t i = 0; i < blur->width; i++)
        blur->sums[page * blur->width + i] += blur->powers[function * blur->width + i];
}

static float page_cost(const struct blur *blur, uint32_t page)
{
    float_lanes cost = {0};
    for (size_t i = 0; i < blur->width; i++)
        cost += ROOTS(blur->sums[page * blur->width + i]) * blur->weights[i];
    return TOTAL(cost);
}

VECTORISED void blur_try_swap(const struct blur *blur, uint32_t a, uint32_t b, float allowance)
{
    const struct board *board = blur->board;
    const size_t width = blur->width;
    const uint32_t start_a = board->starts[a], page_a = start_a >> board->page_shift,
                   start_b = board->starts[b], page_b = start_b >> board->page_shift;
    if (page_a == page_b)
        return;
    lanes *sums_a = blur->sums + page_a * width, *sums_b = blur->sums + page_b * width;
    const lanes *powers_a = blur->powers + a * width, *powers_b = blur->powers + b * width;
    float_lanes costs_a = {0}, costs_b = {0};
    for (size_t i = 0; i < width; i++) {
        const lanes change = powers_b[i] - powers_a[i];
        costs_a += ROOTS(sums_a[i] + change) * blur->weights[i];
        costs_b += ROOTS(sums_b[i] - change) * blur->weights[i];
    }
    const float_lanes both = costs_a + costs_b;
    if (TOTAL(both) - blur->costs[page_a] - blur->costs[page_b] >= allowance)
        return;
    for (size_t i = 0; i < width; i++) {
        sums_a[i] += powers_b[i] - powers_a[i];
        sums_b[i] -= powers_b[i] - powers_a[i];
    }
    blur->costs[page_a] = TOTAL(costs_a);
    blur->costs[page_b] = TOTAL(costs_b);
    board_place(board, a, start_b);
    board_place(board, b, start_a);
}

/* A function that is called at all keeps a power of 1. */
static int32_t power_of(int16_t stake, double full)
{
    const double share = (double)stake / FULL_STAKE, fourth = (share * share) * (share * share);
    return (int32_t)(full * (fourth * fourth)) + (stake > 0);
}

struct blur blur_new(struct arena *arena, const struct board *board)
{
    const size_t width = board->width / LANES;
    const double full = (double)(INT32_MAX >> board->page_shift) / 2; /* so that a page's sum fits */
    float_lanes *weights = NEW(arena, float_lanes, width);
    lanes *powers = NEW(arena, lanes, board->count * width);
    const struct blur blur = {board,
                              width,
                              weights,
                              powers,
                              NEW(arena, lanes, board->pages * width),
                              NEW(arena, float, board->pages)};
    for (size_t i = 0; i < board->width; i++)
        weights[i / LANES][i % LANES] = (float)(board->weights[i] * FULL_STAKE / sqrt(sqrt(sqrt(full))));
    for (size_t i = 0; i < board->count * board->width; i++)
        powers[i / LANES][i % LANES] = power_of(board->stakes[i], full);
    for (uint32_t block = 0; block < board->blocks; block++)
        add(&blur, block >> board->page_shift, board->owners[block]);
    for (uint32_t page = 0; page < board->pages; page++)
        blur.costs[page] = page_cost(&blur, page);
    return blur;
}
