/* The moves of annealing, judged by their true cost. Workers run at the same time, each on its own pages, so
 * the result does not depend on how threads are scheduled. */
#pragma once

#include "src/layout/search/placement.h"

#define NOT_MOVABLE UINT32_MAX

struct worker {
    const struct placement *placement;
    bool *has_page;           /* by page: whether it is this worker's */
    bool *may_move;           /* by function: all of its pages are the worker's */
    float *costs;             /* by page */
    uint32_t *page_functions; /* scratch space for the functions of a page */
};

struct worker worker_new(struct arena *arena, const struct placement *placement);

void worker_prepare(struct worker *worker); /* sets `may_move` from `has_page`; no worker may be running */

/* Computes the cost of each of the worker's pages, which the moves need, and returns their sum. */
double worker_compute_costs(struct worker *worker);

/* The function at a block, which may lie past the end; NOT_MOVABLE if the worker may not move it. */
static inline uint32_t worker_function_at(const struct worker *worker, uint32_t block)
{
    const struct placement *placement = worker->placement;
    if (block >= placement->blocks || !worker->has_page[block >> placement->page_shift])
        return NOT_MOVABLE;
    return worker->may_move[placement->owners[block]] ? placement->owners[block] : NOT_MOVABLE;
}

/* Swaps two functions, if that adds less than `max_increase` to the cost. If their sizes differ, each takes
 * adjacent functions along, forwards or backwards, until the sizes agree; gives up after a few. */
void try_exchange(struct worker *worker, uint32_t a, uint32_t b, bool a_forwards, bool b_forwards,
                  float max_increase);

/* Moves a function past up to `count` adjacent functions, if that adds less than `max_increase`. */
void try_shift(struct worker *worker, uint32_t function, uint32_t count, bool forwards, float max_increase);
