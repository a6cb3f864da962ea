#include "tests/bench/measure.h"

#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static const struct cost untried = {INFINITY, INFINITY, INFINITY};

double seconds_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void try_once(const char *command, struct cost *least)
{
    const char *line = arena_printf(&scratch, "exec %s >/dev/null 2>&1", command);
    struct rusage usage;
    int status;
    const double start = seconds_now();
    const pid_t pid = fork();
    if (!pid)
        _exit(execl("/bin/sh", "sh", "-c", line, (char *)NULL));
    const bool succeeded = wait4(pid, &status, 0, &usage) == pid && status == 0;
    least->seconds = fmin(least->seconds, seconds_now() - start);
    cr_assert(succeeded, "%s", command);
    least->cpu_seconds =
        fmin(least->cpu_seconds, (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                                     (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
    least->mebibytes = fmin(least->mebibytes, (double)usage.ru_maxrss / 1024);
}

struct cost cost_of(const char *preparation, const char *command)
{
    struct cost least = untried;
    for (int i = 0; i < REPEATS; i++) {
        output_of("%s", preparation);
        try_once(command, &least);
    }
    return least;
}

struct race race(const char *ours, const char *yardstick)
{
    struct race race = {untried, untried};
    for (int i = 0; i < REPEATS; i++) {
        try_once(ours, &race.ours);
        try_once(yardstick, &race.yardstick);
    }
    return race;
}

void show(const char *what, double ours, double yardstick, const char *unit)
{
    printf("%-62s %6.3gx  (%.4g against %.4g %s)\n", what, ours / yardstick, ours, yardstick, unit);
    fflush(stdout);
}
