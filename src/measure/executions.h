/* Executes a version's program, and either reads its results or times it. Unless the command line
 * tells, the first execution that succeeds decides which, for all versions. */
#pragma once

#include "src/base/intern.h"
#include "src/measure/program/invocation.h"
#include "src/measure/program/out_file.h"
#include "src/measure/steps.h"

enum measuring_method { METHOD_UNDECIDED, METHOD_TIMING, METHOD_READING };

/* The method that the options or the program's `words` call for, if they do. */
enum measuring_method method_stated_by(struct arena *arena, const struct runner_spec *spec,
                                       const struct texts *words);

/* Set the first five members and zero the rest. */
struct executions {
    struct arena *arena;
    struct steps *steps;
    struct out_file out;    /* zeroed if no program has {out} */
    const char *timed_test; /* the name of a timed program's one test */
    enum measuring_method method;

    const char *format;                     /* of the latest results; NULL before the first */
    const char *only_command;               /* the first name of the one test of hyperfine or perf stat */
    bool is_discarded[OUTPUT_STREAM_COUNT]; /* a timed program's stream that has proved large */
    struct interner notice_keys;            /* of the readers' notices so far */

    bool is_reading_inferred;                     /* nothing on the command line calls for results */
    bool is_also_timed;                           /* the results may be copied from a file */
    size_t read_executions;                       /* of all versions, while the reading is inferred */
    const struct measured_program *first_program; /* of the first of those */
};

/* One version's program. */
struct measured_program {
    const char *label;
    struct invocation invocation;
    bool has_succeeded;
    struct interner absent_tests; /* wanted, and not reported even without a filter */

    struct interner first_times; /* see reported_times() */
    size_t read_executions;
    bool has_varied; /* an execution gave other times than the first */
};

/* `filter` is the value of {tests}. */
struct step_result executions_measure(struct executions *executions, struct measured_program *measured,
                                      const char *filter, struct arena *arena,
                                      struct observations *observations);

/* Executes the words of `prefix` followed by the program's; see runner_execute_under(). */
struct step_result executions_run_under(struct executions *executions, struct measured_program *measured,
                                        const struct texts *prefix, const char *filter, struct arena *arena,
                                        struct execution_summary *summary);
