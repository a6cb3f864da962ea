/* What a runner is asked to do, and what it tells of its progress. */
#pragma once

#include "src/import/text/source.h"
#include "src/measure/executor.h"

enum runner_activity { RUNNER_CHECKING_OUT, RUNNER_BUILDING, RUNNER_EXECUTING, RUNNER_PROFILING };

/* How a front end stays responsive while the runner works. */
struct runner_hooks {
    void *context;

    /* Called over and over during a step. Returns once `descriptor` can be read or `timeout_ms` have passed,
     * or sooner; false stops the runner. A late return does not alter the step's timing. */
    bool (*wait)(void *context, int descriptor, int32_t timeout_ms);
};

struct runner_spec {
    const char *commands[2]; /* two shell commands; or else: */
    const char *range;       /* OLD..NEW or OLD.., in the repository around the current folder */
    bool is_bisection;       /* the versions are all first parents of the range, and not only its ends */
    const char *build;       /* a shell command, or NULL */
    struct texts program;    /* the program and its arguments */

    const struct import_options *reading; /* for the program's results; may be NULL */
    bool is_timed;                        /* whatever the program prints or writes */
    int64_t budget_ms;                    /* 0 for none */
    bool budget_includes_builds;
    struct runner_hooks hooks;
};

enum stop_cause { STOP_NONE, STOP_BUDGET, STOP_USER, STOP_ERROR };

struct runner_status {
    enum runner_activity activity;
    size_t version; /* that the activity is on */
    size_t builds, executions;
    int64_t elapsed_ms;
    enum stop_cause stop_cause;
    bool is_timing;       /* the program is timed, and no results are read */
    struct texts notices; /* such as that two builds are identical */
};

struct execution_summary {
    double seconds, cpu_seconds;
    const char *format;               /* of the results; NULL if the program is timed */
    struct observations observations; /* none if the program is timed, or if its results cannot be read */
};
