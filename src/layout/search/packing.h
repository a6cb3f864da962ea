/* A first order for annealing, where all functions have one size. Programs run in stages, such as a module's
 * set-up. An order that keeps each stage together still loses a page wherever a stage straddles a boundary,
 * and no swap of two functions mends that. */
#pragma once

#include "src/layout/search/placement.h"

enum { MAX_PACKING_SHIFT = 6 }; /* the time grows with the square of the functions on a page */

/* Cuts the placement's order into the pieces that cost least on a page each, and packs those into pages. */
const uint32_t *packed_order(struct arena *arena, const struct placement *placement);
