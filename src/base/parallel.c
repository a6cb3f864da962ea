#include "src/base/parallel.h"

#include <stdatomic.h>
#include <unistd.h>

#include "src/base/arena.h"
#include "src/base/heap.h"

static size_t cores;

static void count_cores(void)
{
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    cores = online < 1 ? 1 : (size_t)MIN(online, MAX_CORES);
}

size_t core_count(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, count_cores);
    return cores;
}

void worker_thread_start(struct worker_thread *worker, void *(*work)(void *context), void *context)
{
    worker->is_running = pthread_create(&worker->thread, NULL, work, context) == 0;
    if (!worker->is_running)
        work(context);
}

void worker_thread_wait(struct worker_thread *worker)
{
    if (worker->is_running)
        pthread_join(worker->thread, NULL);
    worker->is_running = false;
}

struct queue {
    atomic_size_t next;
    size_t count;
    void (*work)(void *context, size_t index);
    void *context;
};

static void work_through_queue(struct queue *queue)
{
    for (size_t index; (index = atomic_fetch_add(&queue->next, 1)) < queue->count;)
        queue->work(queue->context, index);
}

static atomic_size_t helper_count; /* of all calls of parallel_for(), which may be nested */

/* Counts one more helper, if there is a core for it. */
static bool reserve_core(void)
{
    size_t count = atomic_load(&helper_count);
    while (count + 1 < core_count())
        if (atomic_compare_exchange_weak(&helper_count, &count, count + 1))
            return true;
    return false;
}

static void *help_with_queue(void *queue)
{
    heap_prefer_huge_pages();
    work_through_queue(queue);
    atomic_fetch_sub(&helper_count, 1);
    return NULL;
}

void parallel_for(size_t count, void (*work)(void *context, size_t index), void *context)
{
    struct queue queue = {.count = count, .work = work, .context = context};
    struct worker_thread helpers[MAX_CORES] = {0};
    for (size_t i = 1; i < MIN(MAX_CORES, count) && reserve_core(); i++)
        worker_thread_start(&helpers[i], help_with_queue, &queue);
    work_through_queue(&queue);
    for (size_t i = 1; i < MAX_CORES; i++)
        worker_thread_wait(&helpers[i]);
}
