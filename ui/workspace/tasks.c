#include "ui/workspace/tasks.h"

#include "src/base/arena.h"
#include "src/base/clock.h"

void task_start(struct tasks *tasks, struct task *task)
{
    if (task_is_running(task))
        return;
    struct task **link = &tasks->first;
    while (*link && (*link)->rank <= task->rank)
        link = &(*link)->next;
    task->next = *link;
    task->list = tasks;
    *link = task;
}

void task_cancel(struct task *task)
{
    struct tasks *tasks = task->list;
    if (!tasks)
        return;
    struct task **link = &tasks->first;
    while (*link != task)
        link = &(*link)->next;
    *link = task->next;
    task->list = NULL;
    tasks->stepping = tasks->stepping == task ? NULL : tasks->stepping;
    if (task->clean_up)
        task->clean_up(task->context);
}

void tasks_cancel_all(struct tasks *tasks)
{
    while (tasks->first)
        task_cancel(tasks->first);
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

/* Takes one step, and ends a task without more work. False if the task has ended, and so may be freed. */
static bool step_task(struct tasks *tasks, struct task *task)
{
    tasks->stepping = task;
    if (!task->step(task->context) && tasks->stepping)
        task_cancel(task);
    const bool is_running = tasks->stepping != NULL;
    tasks->stepping = NULL;
    return is_running;
}

enum task_activity tasks_run(struct tasks *tasks, int32_t slice_ms)
{
    const int64_t end = now_ms() + slice_ms;
    fd_set readable;
    const int highest = tasks_descriptors(tasks, &readable);
    if (select(highest + 1, &readable, NULL, NULL, &(struct timeval){0}) < 0)
        FD_ZERO(&readable);
    enum task_activity activity = TASKS_IDLE;
    for (struct task *task; (task = next_task(tasks, &readable));) {
        const bool waits = task->waits;
        activity = MAX(activity, waits ? TASKS_READ : TASKS_WORKED);
        const bool is_running = step_task(tasks, task);
        if (!waits && (!is_running || now_ms() >= end))
            break;
    }
    return activity;
}
