/* What a paired comparison and a bisection need from the world: versions of a program to build and execute.
 * runner.h does that with real programs; tests replay recorded timings instead. */
#pragma once

#include "src/base/text.h"
#include "src/model/metric.h"

/* What one execution gave for one series. */
struct observation {
    const char *test;
    const struct metric *metric;
    double value; /* the median of the execution's samples, in base units; NAN if the test failed */
};

struct observations VEC_OF(struct observation);

enum step_status {
    STEP_DONE,
    STEP_FAILED,  /* this version did not build, or this execution failed; other steps may still work */
    STEP_STOPPED, /* by the budget, by the user, or by an error that would fail every later step too */
};

struct step_result {
    enum step_status status;
    const char *reason;     /* unless done, a phrase such as "exited with status 2" */
    const char *output_end; /* the last lines that a failed or stopped step wrote; may be NULL */
};

/* Versions are numbered from 0, the oldest. Everything in a result lives in the arena that was passed. */
struct executor {
    void *context;
    size_t version_count;

    /* Builds the version, unless that has been done or tried already. */
    struct step_result (*build)(void *context, size_t version, struct arena *arena);

    /* Executes a built version once. `tests` lists the tests that are still wanted, or is NULL for all; the
     * program may report others too. */
    struct step_result (*execute)(void *context, size_t version, const struct texts *tests,
                                  struct arena *arena, struct observations *observations);
};

/* A copy of the result that lives in `arena`. */
static inline struct step_result step_result_copy(struct arena *arena, struct step_result result)
{
    return (struct step_result){result.status, result.reason ? arena_copy(arena, result.reason) : NULL,
                                result.output_end ? arena_copy(arena, result.output_end) : NULL};
}
