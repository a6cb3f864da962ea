/* Background work: one list of tasks that an event loop steps through between the user's keys. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/select.h>

/* The owner fills in all members but the last two, and keeps the task at one address while it runs. */
struct task {
    /* Does a short piece of work; false once there is no more. May start or cancel other tasks. */
    bool (*step)(void *context);
    void (*cancel)(void *context); /* frees what unfinished work holds; may be NULL */
    void *context;

    /* A task that waits takes a step whenever its descriptor, which is below FD_SETSIZE, can be read. Of the
     * tasks that do not wait, only the one with the lowest `rank` runs. */
    bool waits;
    int descriptor;
    int32_t rank;

    struct task *next;
    bool is_running;
};

/* The running tasks, by rank. A zeroed list is empty. */
struct tasks {
    struct task *first;
};

/* Starting a running task does nothing, and so does cancelling a task that is not running. */
void task_start(struct tasks *tasks, struct task *task);
void task_cancel(struct tasks *tasks, struct task *task);

void tasks_cancel_all(struct tasks *tasks);

/* Steps each waiting task whose descriptor can be read, and then the first of the other tasks, repeatedly
 * until `slice_ms` have passed. Never sleeps. False if no task could take a step. */
bool tasks_run(struct tasks *tasks, int32_t slice_ms);

/* Puts the descriptors that tasks wait for in `set`, and returns the highest; -1 if there is none. */
int tasks_descriptors(const struct tasks *tasks, fd_set *set);
