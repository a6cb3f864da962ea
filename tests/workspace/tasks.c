/* The list of background tasks. */
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/scratch.h"
#include "ui/workspace/tasks.h"

SUITE(tasks);

static struct tasks tasks;
static const char *step_log = ""; /* a task's letter for each step, or ! and its letter as it cleans up */

struct counted_task {
    struct task task;
    char letter;
    int steps_left;
};

static bool log_step(void *context)
{
    struct counted_task *counted = context;
    step_log = arena_printf(&scratch, "%s%c", step_log, counted->letter);
    return --counted->steps_left > 0;
}

static void log_clean_up(void *context)
{
    step_log = arena_printf(&scratch, "%s!%c", step_log, ((struct counted_task *)context)->letter);
}

static void start(struct counted_task *counted, char letter, int steps, int32_t rank)
{
    *counted = (struct counted_task){{log_step, log_clean_up, counted, .rank = rank}, letter, steps};
    task_start(&tasks, &counted->task);
}

/* Adds what has arrived to the log, until the writer closes the pipe. */
static bool read_pipe(void *task)
{
    char text[16] = "";
    const ssize_t size = read(((struct task *)task)->descriptor, text, sizeof text - 1);
    step_log = arena_printf(&scratch, "%s%s", step_log, text);
    return size > 0;
}

Test(tasks, the_lowest_rank_runs_to_its_end_first)
{
    struct counted_task a, b, c;
    start(&a, 'a', 2, 1);
    start(&b, 'b', 1, 1);
    cr_assert(tasks_run(&tasks, 0));
    start(&c, 'c', 2, 0);
    task_start(&tasks, &c.task);
    while (tasks_run(&tasks, 0))
        continue;
    expect_text(step_log, "acc!ca!ab!b");
    cr_expect_null(tasks.first);
}

Test(tasks, a_task_cleans_up_once_whether_it_ends_or_is_cancelled)
{
    struct counted_task a, b, c;
    start(&a, 'a', 1, 0);
    start(&b, 'b', 5, 1);
    start(&c, 'c', 5, 2);
    tasks_run(&tasks, 0);
    tasks_run(&tasks, 0);
    task_cancel(&a.task);
    task_cancel(&b.task);
    tasks_run(&tasks, 0);
    tasks_cancel_all(&tasks);
    cr_expect_not(tasks_run(&tasks, 0));
    expect_text(step_log, "a!ab!bc!c");
}

Test(tasks, a_pipe_is_read_as_data_arrives_even_during_other_work)
{
    int ends[2];
    fd_set set;
    struct counted_task busy;
    cr_assert_eq(pipe(ends), 0);
    struct task reader = {read_pipe, NULL, &reader, .waits = true, .descriptor = ends[0], .rank = 9};
    task_start(&tasks, &reader);
    cr_expect_eq(tasks_descriptors(&tasks, &set), ends[0]);
    cr_expect_not(tasks_run(&tasks, 0));

    start(&busy, 'b', 2, 0);
    tasks_run(&tasks, 0);
    cr_assert_eq(write(ends[1], "12", 2), 2);
    tasks_run(&tasks, 0);
    expect_text(step_log, "b12b!b");

    close(ends[1]);
    cr_expect_eq(tasks_run(&tasks, 0), TASKS_READ);
    cr_expect_not(task_is_running(&reader));
    cr_expect_eq(tasks_descriptors(&tasks, &set), -1);
    close(ends[0]);
}

static bool free_own_task(void *task)
{
    task_cancel(task);
    free(task);
    return false;
}

Test(tasks, a_step_may_cancel_and_free_its_own_task)
{
    struct counted_task next;
    struct task *task = malloc(sizeof *task);
    cr_assert(task);
    *task = (struct task){free_own_task, .context = task};
    task_start(&tasks, task);
    start(&next, 'n', 1, 1);
    while (tasks_run(&tasks, 0))
        continue;
    expect_text(step_log, "n!n");
}
