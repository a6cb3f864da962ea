#include "src/base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include "src/base/arena.h"

enum { MOST_HELPERS = 7 };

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

/* The caller works too, so a thread that cannot be started only costs time. */
void in_parallel(size_t count, void (*work)(void *context, size_t index), void *context)
{
    struct queue queue = {.count = count, .work = work, .context = context};
    const long cores = count > 1 ? sysconf(_SC_NPROCESSORS_ONLN) : 1;
    pthread_t helpers[MOST_HELPERS];
    size_t started = 0;
    while (started < MOST_HELPERS && started + 1 < count && (long)started + 1 < cores &&
           pthread_create(&helpers[started], NULL, serve, &queue) == 0)
        started++;
    serve(&queue);
    while (started)
        pthread_join(helpers[--started], NULL);
}
