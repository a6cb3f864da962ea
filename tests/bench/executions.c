/* What the runner adds to an execution, against hyperfine. benchtop-benchmarks(7) has the method. */
#include <stdlib.h>

#include "src/measure/runner.h"
#include "src/stats/robust.h"
#include "tests/bench/measure.h"

BENCH(executions);

enum { EXECUTIONS = 1000, ROUNDS = 15 };

/* In microseconds, for one execution. */
struct overhead {
    double reported; /* the median time that the tool gives */
    double elapsed;  /* of the whole round, with the tool's start-up */
};

static struct overhead time_with_runner(void)
{
    static double times[EXECUTIONS];
    struct arena arena = {0}, step = {0};
    struct diag diag;
    const double start = seconds_now();
    struct runner *runner = runner_open(&arena, &(struct runner_spec){.commands = {"true", "true"}}, &diag);
    cr_assert(runner, "%s", diag.text);
    const struct executor executor = runner_executor(runner);
    for (size_t i = 0; i < EXECUTIONS; i++, arena_rewind(&step)) {
        struct observations observations = {0};
        if (executor.execute(executor.context, i % 2, NULL, &step, &observations).status != STEP_DONE)
            cr_assert_fail("`true` failed");
        times[i] = observations.items[0].value;
    }
    runner_close(runner, false);
    const double elapsed = seconds_now() - start;
    arena_release(&arena);
    arena_release(&step);
    return (struct overhead){median_of(times, EXECUTIONS) * 1e6, elapsed / EXECUTIONS * 1e6};
}

static struct overhead time_with_hyperfine(void)
{
    const double start = seconds_now();
    output_of("exec hyperfine -N --style none --runs %d --export-csv times.csv true", EXECUTIONS);
    const double elapsed = seconds_now() - start;
    const double median = strtod(output_of("tail -n 1 times.csv | cut -d, -f4"), NULL);
    return (struct overhead){median * 1e6, elapsed / EXECUTIONS * 1e6};
}

Test(executions, true_against_hyperfine)
{
    if (shell("hyperfine -N --runs 2 true").status)
        cr_skip_test("needs hyperfine 1.13 or later");
    double reported[2][ROUNDS], elapsed[2][ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++)
        for (size_t tool = 0; tool < 2; tool++) {
            const struct overhead overhead = tool ? time_with_hyperfine() : time_with_runner();
            reported[tool][round] = overhead.reported;
            elapsed[tool][round] = overhead.elapsed;
        }
    print_ratio("reported time of `true`, against hyperfine -N", median_of(reported[0], ROUNDS),
                median_of(reported[1], ROUNDS), "us");
    print_ratio("elapsed time for each `true`, against hyperfine -N", median_of(elapsed[0], ROUNDS),
                median_of(elapsed[1], ROUNDS), "us");
}
