/* Building revisions, and running their programs in their copies. */
#include <stdlib.h>
#include <unistd.h>

#include "tests/measure/programs.h"

RUNNER_SUITE(revisions);

/* HEAD has the cost 1, and the working tree 2. The program reports the cost in the file $1. */
static void enter_repository(void)
{
    output_of(
        "git init -q project && ln -s project link && cd project && echo 'made*' >.gitignore && echo 1 >cost "
        "&& "
        "echo 'cost=$(cat ${1:-cost}) && echo test,value,unit && echo a,$cost,s' >bench && chmod +x bench && "
        "git add . && git -c user.name=n -c user.email=n@example.com commit -qm first && echo 2 >cost");
    cr_assert_eq(chdir("project"), 0);
}

/* The program's words are separated by bars. In them, ~ stands for the home folder. */
static void open_revisions(const char *build, const char *program)
{
    const struct texts parts = split_at(program, '~');
    open_runner((struct runner_spec){.range = "HEAD..",
                                     .build = build,
                                     .program = split_at(texts_join(&scratch, &parts, getenv("HOME")), '|')});
}

static void expect_own_costs(void)
{
    expect_text(execute(0), "a time=1");
    expect_text(execute(1), "a time=2");
}

Test(revisions, each_is_built_once_and_run_in_its_own_copy)
{
    enter_repository();
    open_revisions("cp cost made", "./bench|made");
    expect_own_costs();
    expect_own_costs();
    cr_expect_eq(runner_status(runner)->builds, 2);
    cr_expect_neq(access("made", F_OK), 0);
    expect_part(notices(), "The program files of HEAD and working tree are identical");

    open_revisions("cat cost >>bench", "sh|-c|true");
    expect_text(execute(0), "timed");
    expect_text(last_observations.items[0].test, "sh -c true");
}

Test(revisions, the_environments_are_equally_long_and_lead_to_no_shared_place)
{
    enter_repository();
    setenv("GIT_INDEX_FILE", arena_printf(&scratch, "%s/project/.git/index", getenv("HOME")), 1);
    setenv("CARGO_TARGET_DIR", "/nonexistent", 1);
    open_revisions("test -z \"$GIT_INDEX_FILE$CARGO_TARGET_DIR\"",
                   "awk|BEGIN { for (name in ENVIRON) size += length(name ENVIRON[name]); "
                   "print \"test,value,unit\\nsize,\" size \",B\"; "
                   "exit (\"GIT_INDEX_FILE\" in ENVIRON) + system(\"test \" ENVIRON[\"PWD\"] \" -ef .\") }");
    const char *first = execute(0);
    expect_part(first, "size bytes=");
    expect_text(execute(1), first);
}

Test(revisions, a_path_into_the_checkout_leads_into_each_copy)
{
    static const char *const programs[] = {
        "./bench|~/project/cost",
        "./bench|~/link/cost",
        "sh|-c|cd ~/project; ./bench",
        "~/project/bench",
    };
    enter_repository();
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        open_revisions(NULL, programs[i]);
        expect_own_costs();
    }
    output_of("echo 'echo test,value,unit; echo a,2,s' >bench");
    setenv("PATH", arena_printf(&scratch, "%s/project:%s", getenv("HOME"), getenv("PATH")), 1);
    setenv("PYTHONPATH", arena_printf(&scratch, "/usr/lib:%s/project", getenv("HOME")), 1);
    open_revisions(NULL, "bench");
    expect_own_costs();
    expect_part(notices(), "PYTHONPATH leads into your checkout");
    expect_no_part(notices(), "looked up on the PATH");
}

Test(revisions, a_missing_file_is_explained)
{
    static const struct {
        const char *build, *program, *reason;
    } cases[] = {
        {NULL, "./unbuilt", "./unbuilt does not exist; say how to make it with --build"},
        {"true", "./unbuilt", "./unbuilt does not exist; the --build command must make it"},
        {NULL, "./made", "your checkout has ./made, but this revision's copy has only what git tracks"},
        {NULL, "~/project/made", "/project/made, but this revision's copy"},
        {NULL, "./bench|made",
         "exited with status 1; this revision lacks made; if git ignores that file, say"},
        {NULL, "bench", "bench is not on the PATH"},
    };
    enter_repository();
    output_of("cp bench made");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        open_revisions(cases[i].build, cases[i].program);
        expect_part(execute(0), cases[i].reason);
    }
    expect_part(notices(), "each revision's own program is ./bench");
}

Test(revisions, a_failed_build_gives_its_output_and_is_not_repeated)
{
    enter_repository();
    open_revisions("echo one; echo two >&2; echo three; exit 4", "./bench");
    for (size_t i = 0; i < 2; i++) {
        expect_text(execute(0), "exited with status 4");
        expect_text(last_result.output_end, "one\ntwo\nthree");
    }
    cr_expect_eq(runner_status(runner)->builds, 1);
}

Test(revisions, only_a_stated_budget_stops_a_build)
{
    enter_repository();
    struct runner_spec spec = {
        .range = "HEAD..", .build = "sleep 0.15", .program = split_at("./bench", '|'), .budget_ms = 100};
    open_runner(spec);
    const struct executor executor = runner_executor(runner);
    cr_expect_eq(executor.build(executor.context, 0, &scratch).status, STEP_DONE);

    spec.build = "sleep 1000";
    spec.budget_includes_builds = true;
    open_runner(spec);
    expect_text(execute(0), "was stopped by the budget");
}

Test(revisions, a_prefix_runs_the_program_with_its_arguments)
{
    enter_repository();
    open_revisions(NULL, "./bench|cost");
    execute(1);
    const struct texts prefix = split_at("sh|-c|\"$@\" >\"$HOME/seen\"|sh", '|');
    cr_expect_eq(runner_execute_under(runner, 1, &prefix, NULL, &scratch, NULL).status, STEP_DONE);
    expect_text(read_file("../seen", NULL), "test,value,unit\na,2,s\n");
}
