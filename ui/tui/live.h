/* The live screen of `run` or `bisect`: an explorer without runs or tabs. While the measuring lasts, it draws
 * and takes keys from within the runner's `wait`. */
#pragma once

#include "ui/tui/screens/measure/status.h"

/* Starts zeroed. */
struct live {
    struct progress progress;
    struct workspace workspace;
    struct explorer_config config;
    struct explorer explorer;
    int64_t frame_time; /* by now_ms(): when the progress is next drawn */
};

/* Opens the terminal, so call it after runner_open(), whose fork should inherit none of that. */
bool live_open(struct live *live, struct progress progress, bool has_colour, struct diag *diag);

/* For struct runner_hooks. False once the user quits, the terminal hangs up, or SIGTERM or SIGHUP arrives. */
bool live_wait(void *live, int descriptor, int32_t timeout_ms);

/* Shows the result until the user quits, unless the terminal is lost, and then restores the terminal. If
 * there are profiles, the first pair opens. */
void live_finish(struct live *live, struct progress progress, struct profile_pairs profiles);
