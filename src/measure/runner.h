/* The executor for real programs: shell commands, or revisions that are built outside the user's checkout. */
#pragma once

#include "src/base/diag.h"
#include "src/import/importer.h"
#include "src/measure/executor.h"
#include "src/measure/version.h"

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
    struct texts notices; /* such as that two builds are identical */
};

struct runner;

/* Resolves the versions, and builds nothing yet. Call it while the process is small and has no threads: it
 * forks the process that starts the programs, whose memory counts towards theirs. NULL on failure. */
struct runner *runner_open(struct arena *arena, const struct runner_spec *spec, struct diag *diag);

const struct versions *runner_versions(const struct runner *runner);
const struct runner_status *runner_status(const struct runner *runner);
struct executor runner_executor(struct runner *runner);

/* Whether both versions have been built, and their programs are separate files with the same bytes. */
bool runner_programs_are_identical(const struct runner *runner, size_t a, size_t b);

struct execution_summary {
    double seconds, cpu_seconds;
    const char *format;               /* of the results; NULL if the program is timed */
    struct observations observations; /* none if the program is timed, or if its results cannot be read */
};

/* Executes a built version once as the words of `prefix`, such as `perf record -o FILE --`, followed by the
 * program's, in the program's folder. `tests` is as for the executor. The call has a whole budget of its own,
 * so it works after the budget has stopped the measuring. `prefix` may be empty, and `summary` NULL. */
struct step_result runner_execute_under(struct runner *runner, size_t version, const struct texts *prefix,
                                        const struct texts *tests, struct arena *arena,
                                        struct execution_summary *summary);

/* Ends every child and removes the temporary files. With `keeps_builds`, a later runner with the same
 * repository and build command uses the builds again. */
void runner_close(struct runner *runner, bool keeps_builds);
