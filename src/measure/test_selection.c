#include "src/measure/test_selection.h"

#include "src/measure/program/placeholders.h"
#include "src/measure/program/test_filter.h"

const char *test_selection_filter(const struct test_selection *selection, const struct texts *tests,
                                  struct arena *arena)
{
    const char *format = selection->executions->format;
    return format && !selection->is_abandoned ? test_filter_for(arena, format, tests) : ALL_TESTS_FILTER;
}

/* The tests that were not observed, and that the version is not known to lack. */
static struct texts missing_tests(struct arena *arena, const struct measured_program *measured,
                                  const struct texts *tests, const struct observations *observations)
{
    struct interner observed = {0};
    struct texts missing = {0};
    for (size_t i = 0; i < observations->count; i++)
        intern(arena, &observed, observations->items[i].test);
    for (size_t i = 0; i < tests->count; i++)
        if (intern_find(&observed, tests->items[i]) < 0 &&
            intern_find(&measured->absent_tests, tests->items[i]) < 0)
            *PUSH(arena, &missing) = tests->items[i];
    return missing;
}

/* `missing` is what the filtered execution lacked, and `observations` are those of all tests. */
static void judge_filter(struct test_selection *selection, struct measured_program *measured,
                         const struct texts *missing, const struct observations *observations,
                         struct arena *arena)
{
    struct executions *executions = selection->executions;
    const struct texts absent = missing_tests(arena, measured, missing, observations);
    for (size_t i = 0; i < absent.count; i++)
        intern(executions->arena, &measured->absent_tests, absent.items[i]);
    for (size_t i = 0; i < missing->count && !selection->is_abandoned; i++) {
        selection->is_abandoned = intern_find(&measured->absent_tests, missing->items[i]) < 0;
        if (selection->is_abandoned)
            *PUSH(executions->arena, &executions->steps->status->notices) = arena_printf(
                executions->arena, "{tests} did not select %s, so it stands for all tests from now on.",
                missing->items[i]);
    }
}

struct step_result test_selection_execute(struct test_selection *selection, struct measured_program *measured,
                                          const struct texts *tests, struct arena *arena,
                                          struct observations *observations)
{
    const char *filter = words_have_placeholder(&measured->invocation.words, PLACEHOLDER_TESTS)
                             ? test_selection_filter(selection, tests, arena)
                             : ALL_TESTS_FILTER;
    *observations = (struct observations){0};
    struct step_result result =
        executions_measure(selection->executions, measured, filter, arena, observations);
    if (result.status == STEP_STOPPED || text_equal(filter, ALL_TESTS_FILTER))
        return result;
    const struct texts missing = missing_tests(arena, measured, tests, observations);
    if (result.status == STEP_DONE && !missing.count)
        return result;

    *observations = (struct observations){0};
    result = executions_measure(selection->executions, measured, ALL_TESTS_FILTER, arena, observations);
    if (result.status == STEP_DONE)
        judge_filter(selection, measured, &missing, observations, arena);
    return result;
}
