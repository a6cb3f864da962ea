/* Independent pieces of work, on as many cores as there are. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>

enum { MAX_CORES = 8 };

size_t core_count(void); /* the number of cores to use: 1 to MAX_CORES */

/* Calls `work` once for each index below `count`, in no certain sequence, and returns when all are done.
 * Calls may be nested. */
void parallel_for(size_t count, void (*work)(void *context, size_t index), void *context);

/* Work that waits for threads, from one call of parallel_start() or parallel_for(). Its members are private.
 */
struct work_queue {
    atomic_size_t next;
    size_t count;
    void (*work)(void *context, size_t index);
    void *context;
    size_t helpers;           /* the threads that are working on the queue, besides its owner */
    struct work_queue *newer; /* in the list of all queues */
};

/* Lets another thread call `work` with index 0. The queue must stay in place until parallel_finish(). */
void parallel_start(struct work_queue *queue, void (*work)(void *context, size_t index), void *context);

/* Returns when the work is done, and does it if no other thread has begun. A zeroed queue counts as done. */
void parallel_finish(struct work_queue *queue);
