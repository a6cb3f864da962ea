/* What `run` and `bisect` share while they measure: the runner, its executor, and the state of the work. */
#pragma once

#include "src/measure/bisect.h"
#include "src/measure/profiler.h"
#include "ui/cli/job.h"
#include "ui/views/measure/progress.h"

/* It must not move in memory, since the runner and the executor point to it. */
struct measuring {
    struct job *job;
    struct runner_spec spec;
    struct runner *runner;    /* NULL once closed */
    struct executor executor; /* the runner's, with --better applied */
    struct paired_options options;

    struct paired_comparison comparison; /* for `run` */
    struct bisection bisection;          /* for `bisect` */

    VEC(struct profiled_pair) profiles; /* for --profile */
    struct texts profile_notices;       /* join those of `status` on closing */

    /* These outlast the runner: */
    struct versions versions;
    struct runner_status status;  /* set on closing */
    VEC(struct metric) metrics;   /* the name and title of each that the program has reported */
    struct texts tests;           /* of the first execution that reported any */
    bool has_build_failed;        /* in the latest step */
    int64_t longest_execution_ms; /* of those that ended by themselves */
    int64_t total_execution_ms;   /* likewise */
    bool has_estimated_search;    /* its duration, for the notice about a slow suite */
    int64_t stopped_execution_ms; /* how long the one that was stopped had run; else 0 */
};

/* Reads the job's words, and opens the runner with `hooks`. Builds nothing yet. */
bool measuring_open(struct measuring *measuring, struct job *job, bool is_bisection,
                    struct runner_hooks hooks, struct diag *diag);

/* Compares or bisects, until that is done or the runner stops. */
void measuring_run(struct measuring *measuring);

/* Stops the children and cleans up. A bisection that did not get to its end keeps its builds. */
void measuring_close(struct measuring *measuring);

bool measuring_can_resume(const struct measuring *measuring); /* whether builds were kept */

/* The step that ended the work; STEP_DONE if none did. Sets the version whose step that was. */
struct step_result measuring_last_step(const struct measuring *measuring, size_t *version);

/* After closing: why the results cannot be trusted to be complete, as a phrase; NULL if they can. A budget
 * that ends among healthy executions is no obstacle, provided that some verdict was possible. */
const char *measuring_obstacle(const struct measuring *measuring);

const struct runner_status *measuring_status(const struct measuring *measuring); /* also after closing */

/* The present state, which after closing is the final one. */
struct progress measuring_progress(const struct measuring *measuring);

struct paired_comparisons VEC_OF(const struct paired_comparison *);

/* The comparisons that the results rest on: the only one of `run`, or one for each finding of `bisect`. */
struct paired_comparisons measuring_results(const struct measuring *measuring);
