/* Simulated annealing of an order, by the cost of pages whose boundaries are known. The work is a count of
 * tries and not a time, so that every machine finds the same layout. */
#pragma once

#include "src/layout/arrange.h"

/* Replaces `order` if it finds a cheaper order, in which functions without a size come last. Reports its
 * progress as going from `progress_from` to `progress_to`. */
void anneal_order(const struct training_set *training, const struct search_options *options,
                  double progress_from, double progress_to, uint32_t *order);
