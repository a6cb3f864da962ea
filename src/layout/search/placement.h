/* A layout while it is searched, and what its pages cost.
 *
 * A function's stake in a trace is the share of the trace's calls that remain when it is first called.
 * The area is the weighted sum, over pages and traces, of the largest stake on the page. So a page has a
 * cost of its own, which is 1 if all traces touch it at once.
 *
 * The area alone would give the last calls of a run almost no stake, though their pages are read too. So each
 * trace is extended by some calls that touch no new page. */
#pragma once

#include "src/base/simd.h"
#include "src/layout/method.h"

enum { FULL_STAKE = INT16_MAX, STAKE_LANES = 2 * LANES };

/* Room is counted in blocks, the largest unit that divides all sizes. */
struct board {
    size_t count;                       /* of functions */
    uint32_t blocks, pages, page_shift; /* a page has 1 << page_shift blocks */
    const uint32_t *sizes;              /* by function */
    uint32_t *starts;                   /* by function: its first block */
    uint32_t *owners;                   /* by block: the function that lies there */

    size_t width;          /* traces in a row, padded to whole STAKE_LANES */
    const int16_t *stakes; /* a row by function; 0 where it is not called */
    const float *weights;  /* a row, for stakes that go up to FULL_STAKE */
};

/* Functions lie as in `order`. Those without a size are on no page. */
struct board board_new(struct arena *arena, const struct evidence *evidence, const uint32_t *order);

/* Those without a size come last. */
void board_order(const struct board *board, uint32_t *order);

void board_arrange(const struct board *board, const uint32_t *order);
void board_place(const struct board *board, uint32_t function, uint32_t start);

/* Of a page that held these functions. */
float board_cost(const struct board *board, const uint32_t *functions, size_t count);
