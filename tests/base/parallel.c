/* The helper threads. */
#include "src/base/parallel.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "src/base/process.h"
#include "tests/support/scratch.h"

enum { OUTER = 7, INNER = 50 };

static void add_one(void *counts, size_t index)
{
    ((int *)counts)[index]++;
}

static void add_one_to_row(void *counts, size_t index)
{
    parallel_for(INNER, add_one, (int *)counts + index * INNER);
}

static bool nested_work_is_done_once(int rounds)
{
    int counts[OUTER * INNER] = {0};
    for (int round = 0; round < rounds; round++)
        parallel_for(OUTER, add_one_to_row, counts);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        if (counts[i] != rounds)
            return false;
    return true;
}

Test(parallel, nested_loops_do_each_index_once, .timeout = 60)
{
    cr_expect(nested_work_is_done_once(300));
}

Test(parallel, queues_may_be_finished_in_any_sequence_and_twice, .timeout = 60)
{
    struct work_queue queues[OUTER + 1] = {0};
    int counts[OUTER * INNER] = {0};
    for (size_t i = 0; i < OUTER; i++)
        parallel_start(&queues[i], add_one_to_row, counts + i * INNER);
    for (size_t i = 0; i < 2 * COUNT_OF(queues); i++)
        parallel_finish(&queues[3 * i % COUNT_OF(queues)]);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        cr_assert_eq(counts[i], 1, "index %zu", i);
}

Test(parallel, a_forked_child_does_not_wait_for_its_parents_helpers, .timeout = 60)
{
    cr_assert(nested_work_is_done_once(5));
    const pid_t pid = fork();
    if (!pid)
        _exit(!nested_work_is_done_once(20));
    int status;
    cr_expect(waitpid(pid, &status, 0) == pid && status == 0);
}

Test(parallel, a_program_can_be_ended_although_its_thread_blocks_signals, .timeout = 60)
{
    sigset_t term;
    sigemptyset(&term);
    sigaddset(&term, SIGTERM);
    sigprocmask(SIG_BLOCK, &term, NULL);
    const struct process child = {.arguments = (const char *[]){"bash", "-c", "kill $$; exit 0", NULL},
                                  .max_output_bytes = 1000};
    struct process_result result;
    struct diag diag;
    cr_assert(process_run(&scratch, &child, &result, &diag), "%s", diag.text);
    cr_expect_eq(result.status, 128 + SIGTERM);
}
