#include "ui/cli/commands/measure/arguments.h"

#include "ui/cli/flags.h"

enum { DEFAULT_RUN_BUDGET_MS = 10 * 60 * 1000, DEFAULT_BISECT_BUDGET_MS = 60 * 60 * 1000 };

/* Whether the word is more like OLD..NEW than like a command, which may have a path with ".." in it. */
static bool looks_like_range(const char *word)
{
    return strstr(word, "..") && !strpbrk(word, BLANKS) && !strstr(word, "../") && !strstr(word, "/..");
}

static bool fail_without_program(const struct job *job, const char *range, struct diag *diag)
{
    return FAIL(diag, NOWHERE, "say what to measure after --, as in `benchtop %s %s -- ./bench`",
                job->command->name, shell_quote(job->arena, range));
}

/* The program may have such an option of its own, so this is no error. */
static void notice_late_options(struct job *job, const struct texts *program)
{
    for (size_t i = 1; i < program->count; i++) {
        const char *name = arena_copy_part(job->arena, program->items[i], strcspn(program->items[i], "="));
        bool is_late =
            is_one_of(name, "--build|--budget|--fail-on|--threshold|--metric|--save|--profile|--db");
        for (size_t j = 0; j < job->options->given_flags.count; j++)
            is_late = is_late && !text_equal(job->options->given_flags.items[j]->name, name);
        if (is_late)
            workspace_notice(
                &job->workspace,
                "%s comes after --, so the program gets it; if it is for benchtop, put it before --", name);
    }
}

/* `before` are the words before "--", and `program` those after it. */
static bool parse_revisions(struct job *job, struct texts before, struct texts program,
                            struct runner_spec *spec, struct diag *diag)
{
    const char *name = job->command->name;
    if (!before.count)
        return FAIL(diag, NOWHERE, "%s needs a range of revisions, as in `benchtop %s main..HEAD -- ./bench`",
                    name, name);
    if (!strstr(before.items[0], ".."))
        return FAIL(diag, NOWHERE,
                    "expected a range such as main..HEAD, or main.. for the working tree, found \"%s\"",
                    before.items[0]);
    if (before.count > 1 && !job->options->has_end_of_flags)
        return FAIL(diag, NOWHERE, "put -- before the program, as in `benchtop %s %s -- %s`", name,
                    shell_quote(job->arena, before.items[0]), shell_quote(job->arena, before.items[1]));
    if (before.count > 1)
        return FAIL(diag, NOWHERE,
                    "only the range goes before --, but \"%s\" is there too; a build of several words needs "
                    "quotes, as in --build 'make bench'",
                    before.items[1]);
    spec->range = before.items[0];
    spec->program = program;
    notice_late_options(job, &program);
    return program.count || fail_without_program(job, spec->range, diag);
}

static bool parse_commands(const struct job *job, struct runner_spec *spec, struct diag *diag)
{
    const struct texts *words = &job->words;
    if (words->count < 2)
        return FAIL(diag, NOWHERE,
                    "run compares two commands, as in `benchtop run './old input' './new input'`, or two "
                    "revisions, as in `benchtop run main.. --build make -- ./bench`");
    if (words->count > 2)
        return FAIL(diag, NOWHERE,
                    "run compares two commands, but got %zu words; put each command in quotes, as in "
                    "`benchtop run './old input' './new input'`",
                    words->count);
    if (spec->build)
        return FAIL(
            diag, NOWHERE,
            "--build goes with a range of revisions, as in `benchtop run main.. --build make -- ./bench`");
    for (size_t i = 0; i < COUNT_OF(spec->commands); i++) {
        spec->commands[i] = words->items[i];
        if (!*skip_blanks(words->items[i]))
            return FAIL(diag, NOWHERE, "the %s command is empty", i ? "second" : "first");
    }
    return true;
}

bool runner_spec_parse(struct job *job, bool is_bisection, struct runner_spec *spec, struct diag *diag)
{
    const struct options *options = job->options;
    const size_t after = MIN(options->words_after_flags, job->words.count);
    const struct texts before = {job->words.items, job->words.count - after, 0};
    const int64_t default_budget_ms = is_bisection ? DEFAULT_BISECT_BUDGET_MS : DEFAULT_RUN_BUDGET_MS;
    *spec = (struct runner_spec){.is_bisection = is_bisection,
                                 .build = options->measuring.build,
                                 .reading = &options->reading,
                                 .is_timed = options->measuring.is_timed,
                                 .budget_ms = options->measuring.budget_ms ? options->measuring.budget_ms
                                                                           : default_budget_ms,
                                 .budget_includes_builds = options->measuring.budget_ms > 0};
    if (spec->is_timed && options->reading.format)
        return FAIL(diag, NOWHERE, "--time ignores the results that --from would read; choose one");
    if (is_bisection || options->has_end_of_flags || (before.count && looks_like_range(before.items[0])))
        return parse_revisions(job, before, (struct texts){before.items + before.count, after, 0}, spec,
                               diag);
    return parse_commands(job, spec, diag);
}
