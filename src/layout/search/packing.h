/* A start for the search, where all functions have one size. Programs run in stretches, such as a module's
 * set-up. An order that keeps those together still loses a page wherever one straddles a boundary, and no
 * swap of two functions mends that. */
#pragma once

#include "src/layout/search/placement.h"

enum { PACKING_SHIFT_LIMIT = 6 }; /* the time grows with the square of a page's functions */

/* Cuts the board's order into the pieces that would cost least on a page each, and packs those into pages. */
const uint32_t *packed_order(struct arena *arena, const struct board *board);
