/* Executes only the tests that are still wanted, by way of {tests}, for as long as that loses none. */
#pragma once

#include "src/measure/executions.h"

/* Set `executions` and zero the rest. */
struct test_selection {
    struct executions *executions;
    bool is_abandoned; /* a filter lost a test, so all tests are executed from now on */
};

/* The value of {tests} for these tests, which may be NULL for all. */
const char *test_selection_filter(const struct test_selection *selection, const struct texts *tests,
                                  struct arena *arena);

/* As executor.execute. If the filter may have lost a test, executes the program again with all tests. */
struct step_result test_selection_execute(struct test_selection *selection, struct measured_program *measured,
                                          const struct texts *tests, struct arena *arena,
                                          struct observations *observations);
