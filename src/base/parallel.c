#include "src/base/parallel.h"

#include <stdatomic.h>
#include <unistd.h>

#include "src/base/arena.h"

size_t core_count(void)
{
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : (size_t)MIN(cores, MAX_CORES);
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

static void *work_through_queue(void *argument)
{
    struct queue *queue = argument;
    for (size_t index; (index = atomic_fetch_add(&queue->next, 1)) < queue->count;)
        queue->work(queue->context, index);
    return NULL;
}

void parallel_for(size_t count, void (*work)(void *context, size_t index), void *context)
{
    struct queue queue = {.count = count, .work = work, .context = context};
    const size_t cores = count > 1 ? core_count() : 1;
    struct worker_thread helpers[MAX_CORES] = {0};
    for (size_t i = 1; i < MIN(cores, count); i++)
        worker_thread_start(&helpers[i], work_through_queue, &queue);
    work_through_queue(&queue);
    for (size_t i = 1; i < MAX_CORES; i++)
        worker_thread_wait(&helpers[i]);
}
