/* Costs of commands, and the rows that `make bench` prints. benchtop-benchmarks(7) has the method.
 * These fail only if the program does. A cost is the least of several tries, since the machine only ever adds
 * to it. */
#pragma once

#include "tests/support/pty.h"

#define BENCH(name) TestSuite(name, .init = scratch_open, .fini = scratch_close, .timeout = 1200)

enum { REPEATS = 5 };

struct cost {
    double seconds, cpu_seconds;
    double mebibytes; /* peak resident size */
};

double seconds_now(void);

extern void (*before_each_try)(void); /* may be NULL */

/* Of a command that must succeed. The preparation runs before each try, and does not count. */
struct cost cost_of(const char *preparation, const char *command);
struct cost cost_of_long(const char *preparation, const char *command); /* in two tries */

struct race {
    struct cost ours, yardstick;
};

/* The two run in turns, so that both meet the same load. */
struct race race(const char *ours, const char *yardstick);

/* The same for the explorer with these arguments, until the last line of its first frame has come. */
struct race race_to_first_frame(const char *ours, const char *yardstick);

/* From a key until that text has come, or until the end of the first frame that follows. */
double seconds_until(struct pty pty, const char *key, const char *text);
double seconds_to_answer(struct pty pty, const char *key);

void quit_explorer(struct pty pty);

void show(const char *what, double ours, double yardstick, const char *unit);
