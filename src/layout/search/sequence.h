/* Puts groups of functions in sequence, and the functions within each group.
 *
 * LLVM's model asks only which 32 functions share a page. Real pages begin anywhere and hold any number, so
 * there it also matters which functions and which groups are neighbours. */
#pragma once

#include "src/layout/method.h"

/* Permutes `order` for the sizes and pages of `evidence`, which are in bytes and may be estimates.
 * Each FUNCTIONS_A_PAGE functions stay together and the rest stay last, so the area in LLVM's model does not
 * change. Functions without a size must come last. */
void sequence_groups(const struct evidence *evidence, enum effort effort, uint32_t *order);
