/* Independent pieces of work, on as many cores as there are. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

enum { MAX_CORES = 8 };

size_t core_count(void); /* the number of cores to use: 1 to MAX_CORES */

/* Calls `work` once for each index below `count`, in no certain sequence, and returns when all are done. The
 * calling thread does index 0. Calls may be nested. */
void parallel_for(size_t count, void (*work)(void *context, size_t index), void *context);

/* A thread that does one piece of work beside the caller. A zeroed struct counts as finished. */
struct worker_thread {
    pthread_t thread;
    bool is_running;
};

/* Starts `work` on a new thread. If no thread can be started, does the work before returning. */
void worker_thread_start(struct worker_thread *worker, void *(*work)(void *context), void *context);
void worker_thread_wait(struct worker_thread *worker);
