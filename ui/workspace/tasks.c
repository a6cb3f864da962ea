#include "ui/workspace/tasks.h"

#include "src/base/arena.h"
#include "src/base/clock.h"

void task_start(struct tasks *tasks, struct task *task)
{
    if (task->is_running)
        return;
    struct task **link = &tasks->first;
    while (*link && (*link)->rank <= task->rank)
        link = &(*link)->next;
    task->next = *link;
    task->is_running = true;
    *link = task;
}

static void remove_task(struct tasks *tasks, struct task *task)
{
    struct task **link = &tasks->first;
    while (*link != task)
        link = &(*link)->next;
    *link = task->next;
    task->is_running = false;
}

void task_cancel(struct tasks *tasks, struct task *task)
{
    if (!task->is_running)
        return;
    remove_task(tasks, task);
    if (task->cancel)
        task->cancel(task->context);
}

void tasks_cancel_all(struct tasks *tasks)
{
    while (tasks->first)
        task_cancel(tasks, tasks->first);
}

int tasks_descriptors(const struct tasks *tasks, fd_set *set)
{
    int highest = -1;
    FD_ZERO(set);
    for (const struct task *task = tasks->first; task; task = task->next) {
        if (!task->waits)
            continue;
        FD_SET(task->descriptor, set);
        highest = MAX(highest, task->descriptor);
    }
    return highest;
}

/* The first task that waits for a descriptor in `readable`, from which that descriptor is then removed; else
 * the first task that does not wait; else NULL. */
static struct task *next_task(const struct tasks *tasks, fd_set *readable)
{
    struct task *ready = NULL;
    for (struct task *task = tasks->first; task; task = task->next) {
        if (task->waits && FD_ISSET(task->descriptor, readable)) {
            FD_CLR(task->descriptor, readable);
            return task;
        }
        ready = ready || task->waits ? ready : task;
    }
    return ready;
}

bool tasks_run(struct tasks *tasks, int32_t slice_ms)
{
    const int64_t end = now_ms() + slice_ms;
    fd_set readable;
    const int highest = tasks_descriptors(tasks, &readable);
    if (select(highest + 1, &readable, NULL, NULL, &(struct timeval){0}) < 0)
        FD_ZERO(&readable);
    bool has_stepped = false;
    for (struct task *task; (task = next_task(tasks, &readable));) {
        const bool waits = task->waits;
        has_stepped = true;
        if (!task->step(task->context))
            remove_task(tasks, task);
        if (!waits && now_ms() >= end)
            break;
    }
    return has_stepped;
}
