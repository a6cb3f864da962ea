/* Where each function lies during annealing, and what a page costs. faults.h defines the area.
 *
 * A function's remaining share in a trace is the share of the trace's calls that remain when the function is
 * first called. The area is the weighted sum, over pages and traces, of the largest such share on the page.
 * So each page has a cost of its own, which is 1 if all traces touch the page with their first call.
 *
 * The area alone would give the last calls of a run almost no share, though their pages are read too. So each
 * trace is extended by some calls that touch no new page. */
#pragma once

#include "src/base/simd.h"
#include "src/layout/arrange.h"

enum { FULL_SHARE = INT16_MAX, SHARE_LANES = 2 * LANES };

/* Space is counted in blocks, the largest power of two that divides all sizes. */
struct placement {
    size_t count;                       /* of functions */
    uint32_t blocks, pages, page_shift; /* a page has 1 << page_shift blocks */
    const uint32_t *sizes;              /* by function, in blocks */
    uint32_t *starts;                   /* by function: its first block */
    uint32_t *owners;                   /* by block: the function that lies there */

    size_t width;          /* of a row: the number of traces, padded to a multiple of SHARE_LANES */
    const int16_t *shares; /* a row of remaining shares for each function; 0 where it is not called */
    const float *weights;  /* one row: by trace, scaled for shares that go up to FULL_SHARE */
};

/* Places the functions as in `order`. Functions without a size are on no page. */
struct placement placement_new(struct arena *arena, const struct training_set *training,
                               const uint32_t *order);

/* Writes the functions to `order` as they lie, and then the functions without a size. */
void placement_get_order(const struct placement *placement, uint32_t *order);

void placement_set_order(const struct placement *placement, const uint32_t *order);
void place_function(const struct placement *placement, uint32_t function, uint32_t start);

float page_cost(const struct placement *placement, const uint32_t *functions, size_t count);
