#include "tests/bench/measure.h"

#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static const struct cost untried = {INFINITY, INFINITY, INFINITY};

void (*before_each_try)(void);

static double start_try(void)
{
    if (before_each_try)
        before_each_try();
    return seconds_now();
}

double seconds_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Waits for a process that must succeed. */
static void take_usage(pid_t pid, const char *command, struct cost *least)
{
    struct rusage usage;
    int status;
    cr_assert(wait4(pid, &status, 0, &usage) == pid && status == 0, "%s", command);
    least->cpu_seconds =
        fmin(least->cpu_seconds, (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                                     (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
    least->mebibytes = fmin(least->mebibytes, (double)usage.ru_maxrss / 1024);
}

static void try_once(const char *command, struct cost *least)
{
    const char *line = arena_printf(&scratch, "exec %s >/dev/null 2>&1", command);
    const double start = start_try();
    const pid_t pid = fork();
    if (!pid)
        _exit(execl("/bin/sh", "sh", "-c", line, (char *)NULL));
    take_usage(pid, command, least);
    least->seconds = fmin(least->seconds, seconds_now() - start);
}

static void try_first_frame(const char *arguments, struct cost *least)
{
    const double start = start_try();
    const struct pty pty = pty_start(120, 40, arena_printf(&scratch, "exec benchtop %s", arguments));
    pty_read_until(pty, "quit");
    least->seconds = fmin(least->seconds, seconds_now() - start);
    pty_send(pty, "Q");
    pty_read_until(pty, NULL);
    take_usage(pty.pid, arguments, least);
    close(pty.master);
}

static struct cost least_of(int tries, const char *preparation, const char *command)
{
    struct cost least = untried;
    for (int i = 0; i < tries; i++) {
        output_of("%s", preparation);
        try_once(command, &least);
    }
    return least;
}

struct cost cost_of(const char *preparation, const char *command)
{
    return least_of(REPEATS, preparation, command);
}

struct cost cost_of_long(const char *preparation, const char *command)
{
    return least_of(2, preparation, command);
}

static struct race in_turns(void (*try)(const char *, struct cost *), const char *ours, const char *yardstick)
{
    struct race race = {untried, untried};
    for (int i = 0; i < REPEATS; i++) {
        try(ours, &race.ours);
        try(yardstick, &race.yardstick);
    }
    return race;
}

struct race race(const char *ours, const char *yardstick)
{
    return in_turns(try_once, ours, yardstick);
}

struct race race_to_first_frame(const char *ours, const char *yardstick)
{
    return in_turns(try_first_frame, ours, yardstick);
}

double seconds_until(struct pty pty, const char *key, const char *text)
{
    const double start = seconds_now();
    pty_send(pty, key);
    pty_read_until(pty, text);
    return seconds_now() - start;
}

double seconds_to_answer(struct pty pty, const char *key)
{
    enum { GAP_MS = 3, PATIENCE_MS = 30000 };
    const double start = start_try();
    double end = start;
    char bytes[4096];
    pty_send(pty, key);
    while (poll(&(struct pollfd){pty.master, POLLIN, 0}, 1, end > start ? GAP_MS : PATIENCE_MS) > 0 &&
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

void show(const char *what, double ours, double yardstick, const char *unit)
{
    printf("%-62s %6.3gx  (%.4g against %.4g %s)\n", what, ours / yardstick, ours, yardstick, unit);
    fflush(stdout);
}
