/* Background work: one list of tasks that an event loop steps through between the user's keys. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/select.h>

/* The owner fills in all members but the last two, and keeps the task at one address while it runs. */
struct task {
    /* Does a short piece of work; false once there is no more. It may start or cancel any task, and may free
     * its own task after cancelling that. */
    bool (*step)(void *context);
    void (*clean_up)(void *context); /* called once when the task ends or is cancelled; may be NULL */
    void *context;

    /* A task that waits takes a step whenever its descriptor may have something to read. The descriptor must
     * not block, and is below FD_SETSIZE. Of the other tasks, only the one with the lowest `rank` runs. */
    bool waits;
    int descriptor;
    int32_t rank;

    struct tasks *list; /* NULL unless the task is running */
    struct task *next;
};

/* The running tasks, by rank. A zeroed list is empty. */
struct tasks {
    struct task *first;
    struct task *stepping; /* the task whose `step` is under way; NULL once that task is cancelled */
};

static inline bool task_is_running(const struct task *task)
{
    return task->list;
}

/* Starting a running task does nothing, and so does cancelling a task that is not running. */
void task_start(struct tasks *tasks, struct task *task);
void task_cancel(struct task *task);

void tasks_cancel_all(struct tasks *tasks);

enum task_activity {
    TASKS_IDLE,   /* no task could take a step */
    TASKS_WORKED, /* only a task that does not wait took steps */
    TASKS_READ,   /* a waiting task took a step */
};

/* Steps each waiting task whose descriptor can be read. Then steps the first of the other tasks, until that
 * ends or `slice_ms` have passed. Never sleeps. */
enum task_activity tasks_run(struct tasks *tasks, int32_t slice_ms);

/* Puts the descriptors that tasks wait for in `set`, and returns the highest; -1 if there is none. */
int tasks_descriptors(const struct tasks *tasks, fd_set *set);
