/* A first order for annealing, where all functions have one size. Programs run in stages, such as a module's
 * set-up. An order that keeps each stage together still loses a page wherever a stage straddles a boundary,
 * and no swap of two functions mends that. */
#pragma once

#include "src/layout/search/placement.h"

enum { MAX_PACKING_SHIFT = 6 }; /* of `page_shift`; time grows with the square of the page size */

/* Returns a new order: the placement's, cut into the pieces that cost least on a page each, then packed. */
const uint32_t *packed_order(struct arena *arena, const struct placement *placement);
