/* A layout while it is searched, and what its pages cost.
 *
 * A function's stake in a trace is the share of the trace's calls that remain when it is first called.
 * The area is the sum, over pages and traces, of the largest stake on the page. A maximum is blind to all
 * but one function, so the board takes the root of a sum of powers instead. That leads the search across
 * flat ground, and it fits the traces that were not seen better. */
#ifndef BENCHTOP_BOARD_H
#define BENCHTOP_BOARD_H

#include "src/layout/method.h"

enum { LANES = 8 };

/* One number for each of some traces. The arena aligns to 8 bytes only. */
typedef int32_t lanes __attribute__((vector_size(LANES * sizeof(int32_t)), aligned(8)));
typedef float float_lanes __attribute__((vector_size(LANES * sizeof(float)), aligned(8)));

/* Room is counted in blocks, the largest unit that divides all sizes. A row has `width` lanes. */
struct board {
    size_t count, width;
    uint32_t blocks, pages, page_shift; /* a page has 1 << page_shift blocks */
    const uint32_t *sizes;              /* by function */
    uint32_t *owners;                   /* by block: the function that lies there */

    const float_lanes *weights; /* a row: scaled so that a page that all traces touch at once costs 1 */
    const lanes *powers;        /* a row by function: its stakes, to the power, as integers that add exactly */
    lanes *sums;                /* a row by page */
};

/* Functions lie as in `order`. Those without a size are on no page. */
struct board board_new(struct arena *arena, const struct evidence *evidence, const uint32_t *order);

/* Those without a size come last. */
void board_order(const struct board *board, uint32_t *order);

static inline const lanes *board_powers(const struct board *board, uint32_t function)
{
    return board->powers + function * board->width;
}

static inline lanes *board_sums(const struct board *board, uint32_t page)
{
    return board->sums + page * board->width;
}

/* Of a page with these sums. Every processor gives the same bits. */
float board_cost(const struct board *board, const lanes *sums);

/* Of both pages, if function `a` on the first and `b` on the second changed places. */
float board_swap_cost(const struct board *board, uint32_t page_a, uint32_t a, uint32_t page_b, uint32_t b);

/* Writes `sums` plus `sign` times the function's powers to `result`, which may be `sums`. */
void board_add(const struct board *board, lanes *result, const lanes *sums, uint32_t function, int32_t sign);

#endif
