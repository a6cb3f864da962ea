#include "tests/bench/measure.h"

#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static const struct cost unmeasured = {INFINITY, INFINITY, INFINITY};

void (*before_each_repeat)(void);

static double begin_repeat(void)
{
    if (before_each_repeat)
        before_each_repeat();
    return seconds_now();
}

double seconds_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Waits for a process that must succeed, and lowers the costs to that process's. */
static void wait_and_record_usage(pid_t pid, const char *command, struct cost *lowest)
{
    struct rusage usage;
    int status;
    cr_assert(wait4(pid, &status, 0, &usage) == pid && status == 0, "%s", command);
    lowest->cpu_seconds =
        fmin(lowest->cpu_seconds, (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                                      (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
    lowest->mebibytes = fmin(lowest->mebibytes, (double)usage.ru_maxrss / 1024);
}

static void measure_command(const char *command, struct cost *lowest)
{
    const char *line = arena_printf(&scratch, "exec %s >/dev/null 2>&1", command);
    const double start = begin_repeat();
    const pid_t pid = fork();
    if (!pid)
        _exit(execl("/bin/sh", "sh", "-c", line, (char *)NULL));
    wait_and_record_usage(pid, command, lowest);
    lowest->seconds = fmin(lowest->seconds, seconds_now() - start);
}

static void measure_first_frame(const char *arguments, struct cost *lowest)
{
    const double start = begin_repeat();
    const struct pty pty = pty_start(120, 40, arena_printf(&scratch, "exec benchtop %s", arguments));
    pty_read_until(pty, "quit");
    lowest->seconds = fmin(lowest->seconds, seconds_now() - start);
    pty_send(pty, "Q");
    pty_read_until(pty, NULL);
    wait_and_record_usage(pty.pid, arguments, lowest);
    close(pty.master);
}

static struct cost lowest_cost(int repeats, const char *preparation, const char *command)
{
    struct cost lowest = unmeasured;
    for (int i = 0; i < repeats; i++) {
        output_of("%s", preparation);
        measure_command(command, &lowest);
    }
    return lowest;
}

struct cost cost_of(const char *preparation, const char *command)
{
    return lowest_cost(REPEATS, preparation, command);
}

struct cost cost_of_long(const char *preparation, const char *command)
{
    return lowest_cost(2, preparation, command);
}

static struct cost_pair measure_alternately(void (*measure)(const char *, struct cost *), const char *ours,
                                            const char *reference)
{
    struct cost_pair costs = {unmeasured, unmeasured};
    for (int i = 0; i < REPEATS; i++) {
        measure(ours, &costs.ours);
        measure(reference, &costs.reference);
    }
    return costs;
}

struct cost_pair compare_costs(const char *ours, const char *reference)
{
    return measure_alternately(measure_command, ours, reference);
}

struct cost_pair compare_first_frames(const char *ours, const char *reference)
{
    return measure_alternately(measure_first_frame, ours, reference);
}

double seconds_until(struct pty pty, const char *key, const char *text)
{
    const double start = seconds_now();
    pty_send(pty, key);
    pty_read_until(pty, text);
    return seconds_now() - start;
}

double seconds_to_redraw(struct pty pty, const char *key)
{
    enum { GAP_MS = 3, TIMEOUT_MS = 30000 };
    const double start = begin_repeat();
    double end = start;
    char bytes[4096];
    pty_send(pty, key);
    while (poll(&(struct pollfd){pty.master, POLLIN, 0}, 1, end > start ? GAP_MS : TIMEOUT_MS) > 0 &&
           read(pty.master, bytes, sizeof bytes) > 0)
        end = seconds_now();
    cr_assert(end > start, "the key changed nothing");
    return end - start;
}

void quit_explorer(struct pty pty)
{
    pty_send(pty, "Q");
    pty_read_until(pty, NULL);
    cr_assert_eq(pty_wait(pty), 0);
    close(pty.master);
}

void print_ratio(const char *what, double ours, double reference, const char *unit)
{
    printf("%-62s %6.3gx  (%.4g against %.4g %s)\n", what, ours / reference, ours, reference, unit);
    fflush(stdout);
}
