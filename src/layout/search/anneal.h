/* Simulated annealing on the cost of pages whose boundaries are known.
 * The work is a count of tries and not a time, so that any machine finds the same layout. */
#ifndef BENCHTOP_ANNEAL_H
#define BENCHTOP_ANNEAL_H

#include "src/layout/method.h"

/* Starts from `order`, and leaves it unless it finds a cheaper one, where functions without a size come last.
 */
void anneal_order(const struct evidence *evidence, const struct striving *striving, uint32_t *order);

#endif
