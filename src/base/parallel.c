#include "src/base/parallel.h"

#include <stdatomic.h>
#include <unistd.h>

#include "src/base/arena.h"

size_t core_count(void)
{
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : (size_t)MIN(cores, MAX_CORES);
}

void task_start(struct task *task, void *(*work)(void *context), void *context)
{
    task->is_running = pthread_create(&task->thread, NULL, work, context) == 0;
    if (!task->is_running)
        work(context);
}

void task_wait(struct task *task)
{
    if (task->is_running)
        pthread_join(task->thread, NULL);
    task->is_running = false;
}

struct queue {
    atomic_size_t next;
    size_t count;
    void (*work)(void *context, size_t index);
    void *context;
};

static void *serve(void *argument)
{
    struct queue *queue = argument;
    for (size_t index; (index = atomic_fetch_add(&queue->next, 1)) < queue->count;)
        queue->work(queue->context, index);
    return NULL;
}

void in_parallel(size_t count, void (*work)(void *context, size_t index), void *context)
{
    struct queue queue = {.count = count, .work = work, .context = context};
    const size_t cores = count > 1 ? core_count() : 1;
    struct task helpers[MAX_CORES] = {0};
    for (size_t i = 1; i < MIN(cores, count); i++)
        task_start(&helpers[i], serve, &queue);
    serve(&queue);
    for (size_t i = 1; i < MAX_CORES; i++)
        task_wait(&helpers[i]);
}
