/* What `run` and `bisect` do during a step when they have no screen: print progress, and watch for signals.
 */
#pragma once

#include <signal.h>

#include "ui/cli/commands/measure/measuring.h"

/* Set `measuring`, and zero the rest. */
struct waiting {
    const struct measuring *measuring;
    uint64_t printed_stage; /* a hash of the last line that announced a build or a range */
    int64_t next_line_ms;
    size_t given_notices; /* how many of the runner's notices the workspace has */
    struct sigaction earlier_pipe_action;
};

/* The `wait` of struct runner_hooks, for a struct waiting. False after Ctrl-C, SIGTERM or SIGHUP. */
bool waiting_hook(void *waiting, int descriptor, int32_t timeout_ms);

/* Passes the runner's new notices to the workspace, which prints them. */
void waiting_give_notices(struct waiting *waiting);

/* Between these, the three signals and a closed pipe do not kill the process, so that it can clean up. After
 * SIGTERM or SIGHUP, waiting_end() lets the process die of that signal. */
void waiting_begin(struct waiting *waiting);
void waiting_end(struct waiting *waiting);
