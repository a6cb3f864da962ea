#include "src/base/parallel.h"

#include <pthread.h>
#include <signal.h>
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

/* The helpers last as long as the process, since the system often leaves a new thread waiting for
 * milliseconds on the core that started it. */
static struct pool {
    pthread_mutex_t lock;
    pthread_cond_t changed; /* a queue was added, or has lost its last helper */
    struct work_queue *oldest;
    size_t helper_count, waiting_threads;
} pool = {PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

static void work_through_queue(struct work_queue *queue)
{
    for (size_t index; (index = atomic_fetch_add(&queue->next, 1)) < queue->count;)
        queue->work(queue->context, index);
}

/* Helps with a queue that has work left, or else waits for a change. The pool must be locked. */
static void help_or_wait(void)
{
    struct work_queue *queue = pool.oldest;
    while (queue && atomic_load(&queue->next) >= queue->count)
        queue = queue->newer;
    if (!queue) {
        pool.waiting_threads++;
        pthread_cond_wait(&pool.changed, &pool.lock);
        pool.waiting_threads--;
        return;
    }
    queue->helpers++;
    pthread_mutex_unlock(&pool.lock);
    work_through_queue(queue);
    pthread_mutex_lock(&pool.lock);
    if (!--queue->helpers)
        pthread_cond_broadcast(&pool.changed);
}

static void *run_helper(void *unused)
{
    heap_prefer_huge_pages();
    pthread_mutex_lock(&pool.lock);
    for (;;)
        help_or_wait();
    return unused;
}

/* A forked child has none of the helpers. */
static void reset_pool(void)
{
    pool = (struct pool){PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
}

static void reset_pool_after_forks(void)
{
    pthread_atfork(NULL, NULL, reset_pool);
}

/* A helper blocks all signals but those of its own crashes, so a signal that the main thread blocks stays
 * pending. A helper that cannot be started leaves its work to the other threads. */
static void start_helper(void)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, reset_pool_after_forks);
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(crashes); i++)
        sigdelset(&blocked, crashes[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_helper, NULL) == 0)
        pthread_detach(thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pool.helper_count++;
}

/* The link that points to `queue`; for NULL, the end of the list. The pool must be locked. */
static struct work_queue **link_to(const struct work_queue *queue)
{
    struct work_queue **link = &pool.oldest;
    while (*link != queue)
        link = &(*link)->newer;
    return link;
}

static void add_queue(struct work_queue *queue, size_t wanted_helpers)
{
    pthread_mutex_lock(&pool.lock);
    for (size_t i = pool.waiting_threads; i < wanted_helpers && pool.helper_count + 1 < core_count(); i++)
        start_helper();
    *link_to(NULL) = queue;
    pthread_mutex_unlock(&pool.lock);
    pthread_cond_broadcast(&pool.changed);
}

void parallel_start(struct work_queue *queue, void (*work)(void *context, size_t index), void *context)
{
    *queue = (struct work_queue){.count = 1, .work = work, .context = context};
    add_queue(queue, 1);
}

/* Until the queue's helpers are done, helps with other queues, such as those that its work has added. */
void parallel_finish(struct work_queue *queue)
{
    if (!queue->work)
        return;
    work_through_queue(queue);
    pthread_mutex_lock(&pool.lock);
    while (queue->helpers)
        help_or_wait();
    *link_to(queue) = queue->newer;
    pthread_mutex_unlock(&pool.lock);
    queue->work = NULL;
}

void parallel_for(size_t count, void (*work)(void *context, size_t index), void *context)
{
    struct work_queue queue = {.count = count, .work = work, .context = context};
    if (count > 1) {
        add_queue(&queue, count - 1);
        parallel_finish(&queue);
    } else {
        work_through_queue(&queue);
    }
}
