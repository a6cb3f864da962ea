/* Puts groups of functions in sequence, and the functions within each group.
 *
 * LLVM's model asks only which 32 functions share a page. Real pages begin anywhere and hold any number, so
 * there it also matters which functions and which groups are neighbours. */
#pragma once

#include "src/layout/arrange.h"

/* Permutes `order` for the sizes and pages of `training`, which are in bytes and may be estimates. Each full
 * group of FUNCTIONS_PER_PAGE functions stays together and the rest stay last, so the area in LLVM's model
 * does not change. Functions without a size must come last. */
void sequence_groups(const struct training_set *training, enum effort effort, uint32_t *order);
