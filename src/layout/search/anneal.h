/* Simulated annealing on the cost of pages whose boundaries are known.
 * The work is a count of tries and not a time, so that any machine finds the same layout. */
#pragma once

#include "src/layout/method.h"

/* Starts from `order`, and leaves it unless it finds a cheaper one, where functions without a size come last.
 */
void anneal_order(const struct evidence *evidence, const struct search_options *search_options,
                  uint32_t *order);
