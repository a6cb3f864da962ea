/* hyperfine's tests and metrics, whichever form they came in. */
#pragma once

#include "src/import/harnesses/records.h"

enum { HYPERFINE_CPU_TIME_COUNT = 2 };

extern const struct metric_spec hyperfine_wall_time;
extern const struct metric_spec hyperfine_cpu_times[HYPERFINE_CPU_TIME_COUNT]; /* user and system */

struct hyperfine_result {
    const char *command;
    VEC(struct test_parameter) parameters;
    bool parameters_vary; /* between the results of this command, so it alone does not tell them apart */

    /* Not for JSON. Times are in seconds, and NAN where they are not stated. */
    const char *at;
    double mean, stddev, cpu_times[HYPERFINE_CPU_TIME_COUNT];
    double runs; /* 0 if not stated */
    bool has_failed;
};

struct hyperfine_results VEC_OF(struct hyperfine_result);

/* Whether someone has added this row of a table to sum up those `above`, to which any other row is added. A
 * command may be called "sum" too, but its row is complete and not the others' sum. Gives a notice if true.
 */
bool hyperfine_skip_total(const struct harness *harness, struct row_totals *above, const char *name,
                          double mean, bool is_complete);

/* Adds a result without figures, at the reader's position. */
struct hyperfine_result *hyperfine_add_result(const struct harness *harness,
                                              struct hyperfine_results *results, const char *command);

void hyperfine_find_varying_parameters(struct arena *arena, struct hyperfine_results *results);

/* Begins the command's test, with its parameters. If those vary, it is called "COMMAND (n=1)". */
void hyperfine_begin_test(struct harness *harness, const struct hyperfine_result *result);

bool hyperfine_store_summaries(struct harness *harness, struct hyperfine_results *results);
