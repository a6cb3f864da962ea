/* Drives the runner with small shell programs. */
#pragma once

#include "src/measure/runner.h"
#include "tests/support/scratch.h"

/* The test's one runner is closed by the next opening, or at the test's end. */
#define RUNNER_SUITE(name) \
    TestSuite(name, .init = scratch_open, .fini = close_runner_and_scratch, .timeout = TEST_TIMEOUT_SECONDS)

extern struct runner *runner;
extern struct step_result last_result;
extern struct observations last_observations;

void open_runner(struct runner_spec spec);
void open_commands(const char *first, const char *second);
void close_runner(void);
void close_runner_and_scratch(void);

struct texts split_at(const char *text, char separator);

/* Builds and executes the version. Gives "TEST METRIC=VALUE" for each observation, with "; " between them;
 * "timed"; or the reason of a failure. `tests` has a wanted test on each line, or is NULL. */
const char *execute_tests(size_t version, const char *tests);
const char *execute(size_t version);

const char *outcome_of(const char *command); /* as execute(), in a new runner */
const char *notices(void);                   /* one on each line */
