/* Measures the costs of commands, and prints the rows of `make bench`. benchtop-benchmarks(7) has the method.
 * A benchmark fails only if the program does. A cost is the lowest of several repeats, since noise only
 * adds. */
#pragma once

#include "tests/support/pty.h"

#define BENCH(name) TestSuite(name, .init = scratch_open, .fini = scratch_close, .timeout = 1200)

enum { REPEATS = 5 };

struct cost {
    double seconds, cpu_seconds;
    double mebibytes; /* peak resident size */
};

double seconds_now(void);

extern void (*before_each_repeat)(void); /* may be NULL */

/* The cost of a command that must succeed. The preparation runs before each repeat, and does not count. */
struct cost cost_of(const char *preparation, const char *command);
struct cost cost_of_long(const char *preparation, const char *command); /* in two repeats */

struct cost_pair {
    struct cost ours, reference;
};

/* Runs the two commands alternately, so that both meet the same load. */
struct cost_pair compare_costs(const char *ours, const char *reference);

/* As compare_costs(), for the explorer with these arguments, until the last line of its first frame has
 * come. */
struct cost_pair compare_first_frames(const char *ours, const char *reference);

/* The time from a key until `text` has come, or until the end of the next frame. */
double seconds_until(struct pty pty, const char *key, const char *text);
double seconds_to_redraw(struct pty pty, const char *key);

void quit_explorer(struct pty pty);

void print_ratio(const char *what, double ours, double reference, const char *unit);
