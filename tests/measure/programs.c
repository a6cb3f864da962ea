#include "tests/measure/programs.h"

struct runner *runner;
struct step_result last_result;
struct observations last_observations;

void close_runner(void)
{
    if (runner)
        runner_close(runner, false);
    runner = NULL;
}

void close_runner_and_scratch(void)
{
    close_runner();
    scratch_close();
}

void open_runner(struct runner_spec spec)
{
    struct diag diag;
    close_runner();
    runner = runner_open(&scratch, &spec, &diag);
    cr_assert(runner, "%s", diag.text);
}

void open_commands(const char *first, const char *second)
{
    open_runner((struct runner_spec){.commands = {first, second}});
}

struct texts split_at(const char *text, char separator)
{
    struct texts parts = {0};
    for (const char *part = text; part; part = strchr(part, separator) ? strchr(part, separator) + 1 : NULL)
        *PUSH(&scratch, &parts) = arena_copy_part(&scratch, part, strcspn(part, (char[]){separator, '\0'}));
    return parts;
}

const char *execute_tests(size_t version, const char *tests)
{
    const struct executor executor = runner_executor(runner);
    const struct texts wanted = split_at(tests, '\n');
    last_observations = (struct observations){0};
    last_result = executor.build(executor.context, version, &scratch);
    if (last_result.status == STEP_DONE)
        last_result =
            executor.execute(executor.context, version, tests ? &wanted : NULL, &scratch, &last_observations);
    if (last_result.status != STEP_DONE)
        return last_result.reason;

    struct texts parts = {0};
    for (size_t i = 0; i < last_observations.count; i++) {
        const struct observation *observation = &last_observations.items[i];
        if (text_equal(observation->metric->name, "max_rss"))
            return "timed";
        *PUSH(&scratch, &parts) = arena_printf(&scratch, "%s %s=%g", observation->test,
                                               observation->metric->name, observation->value);
    }
    return texts_join(&scratch, &parts, "; ");
}

const char *execute(size_t version)
{
    return execute_tests(version, NULL);
}

const char *outcome_of(const char *command)
{
    open_commands(command, command);
    return execute(0);
}

const char *notices(void)
{
    return texts_join(&scratch, &runner_status(runner)->notices, "\n");
}
