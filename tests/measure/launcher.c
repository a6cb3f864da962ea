/* How programs are started, timed and ended. */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "src/base/clock.h"
#include "tests/measure/programs.h"

RUNNER_SUITE(launcher);

enum { TIME, CPU_TIME, MAX_RSS };

static double observed(size_t metric)
{
    cr_assert_eq(last_observations.count, 3);
    return last_observations.items[metric].value;
}

/* A pipe called "alive", for programs to hold open. Its reader sees the end once all of them have gone. */
static int open_alive_pipe(void)
{
    cr_assert_eq(mkfifo("alive", 0600), 0);
    return open("alive", O_RDONLY | O_NONBLOCK);
}

static bool is_held_open(int pipe)
{
    char byte;
    return read(pipe, &byte, 1) != 0;
}

static bool wait_until_ready(void *context, int descriptor, int32_t timeout_ms)
{
    (void)context;
    poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, MIN(timeout_ms, 5));
    return access("ready", F_OK) != 0;
}

/* The user interrupts the command once it has made the file "ready". */
static const char *interrupt_when_ready(const char *command)
{
    open_runner((struct runner_spec){.commands = {command, command}, .hooks.wait = wait_until_ready});
    return execute(0);
}

Test(launcher, a_timed_program_is_one_test_with_three_metrics)
{
    open_commands("sleep 0.05", "true");
    const int64_t start = now_ms();
    expect_text(execute(0), "timed");
    cr_expect(observed(TIME) >= 0.05 && observed(TIME) <= (double)(now_ms() - start + 1) / 1000);
    cr_expect_lt(observed(CPU_TIME), observed(TIME) - 0.04);
    execute(1);
    static const char *const names[] = {"time", "cpu_time", "max_rss"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        expect_text(last_observations.items[i].test, "command");
        expect_text(last_observations.items[i].metric->name, names[i]);
    }
    cr_expect_eq(runner_status(runner)->executions, 2);
}

Test(launcher, peak_memory_is_that_of_the_one_execution)
{
    const double mebibyte = 1 << 20;
    open_commands("dd if=/dev/zero of=/dev/null bs=96M count=1", "true");
    memset(NEW(&scratch, char, 96 << 20), 1, 96 << 20); /* nor does benchtop's own memory count */
    execute(0);
    cr_expect(observed(MAX_RSS) >= 96 * mebibyte && observed(MAX_RSS) < 104 * mebibyte, "%g",
              observed(MAX_RSS));
    execute(1);
    cr_expect_lt(observed(MAX_RSS), 90 * mebibyte);
}

static bool return_late(void *context, int descriptor, int32_t timeout_ms)
{
    (void)timeout_ms;
    poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, -1);
    *(int64_t *)context = now_ms();
    poll(NULL, 0, 50);
    return true;
}

Test(launcher, a_slow_front_end_adds_nothing_to_the_time)
{
    int64_t end = 0;
    open_runner((struct runner_spec){.commands = {"true", "true"}, .hooks = {&end, return_late}});
    const int64_t start = now_ms();
    execute(0);
    cr_expect_leq(observed(TIME), (double)(end - start + 1) / 1000);
}

Test(launcher, the_shell_is_left_out_only_if_neither_command_needs_it)
{
    /* Only a shell prefers its own echo. This one has no #! line, so it is run by sh. */
    output_of("mkdir bin; echo 'exit 7' >bin/echo; chmod +x bin/echo");
    setenv("PATH", arena_printf(&scratch, "bin:%s", getenv("PATH")), 1);
    open_commands("echo --size=1 {out}.json", "true");
    expect_text(execute(0), "exited with status 7");
    open_commands("echo --size=1", "true; true");
    expect_text(execute(0), "timed");

    expect_text(outcome_of("exit 3"), "exited with status 3");
    expect_text(outcome_of("NAME=value true"), "timed");
    expect_text(outcome_of("no-such-program"), "exited with status 127");
    expect_part(last_result.output_end, "no-such-program");
}

Test(launcher, a_program_inherits_no_input_descriptor_or_signal_setting)
{
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGUSR2);
    sigprocmask(SIG_BLOCK, &blocked, NULL);
    signal(SIGUSR1, SIG_IGN);
    cr_assert_eq(dup2(open("secret", O_WRONLY | O_CREAT, 0600), 9), 9);

    expect_part(outcome_of("kill -USR1 $$"), "was ended by signal");
    expect_part(outcome_of("kill -USR2 $$"), "was ended by signal");
    expect_text(outcome_of("for n in 3 4 5 6 7 8 9; do (eval \": >&$n\") && exit $n; done; ! read line"),
                "timed");
    expect_text(outcome_of("! (: </dev/tty)"), "timed");
}

Test(launcher, a_failure_gives_the_end_of_both_streams)
{
    expect_text(outcome_of("seq 100000; echo broken >&2; exit 2"), "exited with status 2");
    cr_expect_eq(last_result.status, STEP_FAILED);
    cr_expect(starts_with(last_result.output_end, "99986\n") &&
              ends_with(last_result.output_end, "100000\nbroken"));

    open_commands("echo earlier", "false");
    execute(0);
    execute(1);
    cr_expect_null(last_result.output_end);
}

Test(launcher, large_output_is_bounded_and_then_discarded)
{
    /* Waits until the launcher has cut the file. */
    expect_text(
        outcome_of("dd if=/dev/zero bs=1M count=65; echo last; exec 3>&1; "
                   "while [ $(ls -lL /dev/fd/3 | awk '{print $5}') -gt 9999999 ]; do sleep 0.01; done"),
        "timed");
    expect_part(notices(), "over 64 MiB");

    open_commands("seq 100000", "test -c /dev/stdout && ! test /dev/stdout -ef /dev/null");
    execute(0);
    expect_text(execute(1), "timed");
}

Test(launcher, background_children_end_with_the_program)
{
    const int alive = open_alive_pipe();
    expect_text(outcome_of("exec 3>alive; sleep 1000 &"), "timed");
    cr_expect_not(is_held_open(alive));
#ifdef __linux__
    expect_text(
        outcome_of(
            "exec 3>alive; setsid sh -c ': >left; sleep 1000; :' & until [ -e left ]; do sleep 0.01; done"),
        "timed");
    cr_expect_not(is_held_open(alive));
#endif
}

Test(launcher, an_interruption_asks_first_and_then_kills)
{
    const int alive = open_alive_pipe();
    expect_text(interrupt_when_ready(
                    "exec 3>alive; trap 'echo asked' TERM; : >ready; while :; do sleep 1 & wait; done"),
                "was interrupted");
    cr_expect_eq(last_result.status, STEP_STOPPED);
    cr_expect_eq(runner_status(runner)->stop_cause, STOP_USER);
    expect_part(last_result.output_end, "asked");
    cr_expect_not(is_held_open(alive));
    expect_text(execute(1), "was interrupted");
}

Test(launcher, the_budget_stops_a_hung_program)
{
    open_runner((struct runner_spec){.commands = {"sleep 1000", "true"}, .budget_ms = 50});
    expect_text(execute(0), "was stopped by the budget");
    cr_expect_eq(runner_status(runner)->stop_cause, STOP_BUDGET);
    cr_expect_geq(runner_status(runner)->elapsed_ms, 50);
    expect_text(execute(1), "was stopped by the budget");
}

static bool die_when_ready(void *context, int descriptor, int32_t timeout_ms)
{
    return wait_until_ready(context, descriptor, timeout_ms) || raise(SIGKILL) == 0;
}

Test(launcher, a_killed_benchtop_leaves_no_program_and_no_file)
{
    static const char command[] = "exec 3>alive; echo 1 >{out}; : >ready; sleep 1000";
    const int alive = open_alive_pipe();
    cr_assert_eq(mkdir("temporary", 0700), 0);
    setenv("TMPDIR", "temporary", 1);
    const pid_t benchtop = fork();
    if (benchtop == 0) {
        struct diag diag;
        runner = runner_open(
            &scratch, &(struct runner_spec){.commands = {command, command}, .hooks.wait = die_when_ready},
            &diag);
        execute(0);
        _exit(1);
    }
    int status;
    cr_assert(waitpid(benchtop, &status, 0) == benchtop && WIFSIGNALED(status));
    while (is_held_open(alive) || rmdir("temporary") != 0)
        poll(NULL, 0, 5);
}

Test(launcher, the_end_of_the_launcher_stops_the_runner)
{
    expect_part(outcome_of("kill $PPID; sleep 1000"), "has died");
    cr_expect_eq(runner_status(runner)->stop_cause, STOP_ERROR);
}

Test(launcher, identical_program_files_get_a_notice)
{
    output_of("echo true >a; cp a b; echo : >c; chmod +x a b c");
    open_commands("./a 1", "./b 1");
    expect_part(notices(), "The program files of ./a 1 and ./b 1 are identical");
    static const char *const others[] = {"./b 2", "./c 1", "./a 1"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        open_commands("./a 1", others[i]);
        expect_text(notices(), "");
    }
}
