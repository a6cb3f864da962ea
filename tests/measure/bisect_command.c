/* What `bisect` prints, gates on and saves. real_repositories.c tests the search itself. */
#include "tests/support/repository.h"
#include "tests/support/tsv.h"
#include "ui/views/measure/advice.h"

SUITE(bisect_command);

#define PROGRAM " -- sh bench"

static void make_history(void)
{
    make_user_repository("set_time() { echo \"echo BenchmarkWork 1 $2 ns/op # $1\" >bench; commit $1; }\n"
                         "set_time first 100; set_time slow 125; set_time last 125");
}

static struct outcome run_bisect(const char *arguments)
{
    return shell("cd '" USER_REPOSITORY "' && benchtop bisect %s" PROGRAM, arguments);
}

Test(bisect_command, a_culprit_fails_the_gate_and_is_saved)
{
    make_history();
    const struct outcome outcome = run_bisect("first..last --save --fail-on regressed");
    cr_expect_eq(outcome.status, 1, "%s", outcome.err);
    expect_text(outcome.out, arena_printf(&scratch,
                                          "Gate failed: 1 regressed.\n\nCulprit: %.12s slow\n"
                                          "  ▲ BenchmarkWork (time) regressed +25%%  8 pairs against first\n",
                                          hash_of("slow")));
    expect_text(columns_of("verdict pairs", "report --machine pairs"), "regressed|8");
    expect_part(columns_of("culprit", "list notes"), hash_of("slow"));
}

Test(bisect_command, a_bundle_names_the_culprit)
{
    make_history();
    run_bisect("first..last -o ~/slow.btop");
    expect_part(output_of("benchtop report slow.btop"),
                arena_printf(&scratch, "\nconfirmed: the culprit is %.12s slow\n", hash_of("slow")));
}

Test(bisect_command, a_culprit_with_the_program_of_its_parent_gets_a_notice)
{
    make_user_repository(
        "echo 'echo BenchmarkWork 1 $(cat level) ns/op' >bench; chmod +x bench\n"
        "echo 100 >level; commit first; echo 125 >level; commit slow; echo >>bench; commit last");
    const struct outcome outcome =
        shell("cd '" USER_REPOSITORY "' && benchtop bisect first..last -- ./bench");
    expect_part(outcome.err, arena_printf(&scratch, "The program files of first and %.10s are identical",
                                          hash_of("slow")));
}

Test(bisect_command, the_total_tells_what_the_culprits_leave)
{
    make_user_repository(
        "for ns in 1000 1500 1200; do echo \"echo BenchmarkWork 1 $ns ns/op\" >bench; commit t$ns; done");
    const char *text = run_bisect("t1000..t1200").out;
    expect_part(text, "Total: t1200 against t1000\n  ▲ BenchmarkWork (time) regressed +20%  8 pairs\n");
    expect_part(text, "The other commits together account for about -20%.");
}

Test(bisect_command, two_dots_between_diverged_branches_get_a_notice)
{
    make_history();
    const char *log =
        output_of("cd '" USER_REPOSITORY
                  "' && git checkout -q -b pr first && git -c user.name=a -c user.email=a@b commit -q "
                  "--allow-empty -m pr && benchtop run last..pr --from go" PROGRAM " 2>&1");
    expect_part(log,
                "last has commits that pr lacks, and their effects are measured too. last...pr compares");
}

Test(bisect_command, a_merge_comes_with_the_command_that_searches_its_branch)
{
    make_user_repository(
        "echo 'echo BenchmarkWork 1 100 ns/op' >bench; commit first; git checkout -q -b topic\n"
        "echo 'echo BenchmarkWork 1 125 ns/op' >bench; commit slow; echo >a; commit tip\n"
        "git checkout -q -; echo >b; commit other; git merge -q --no-edit topic");
    const char *command =
        strstr(run_bisect("first..HEAD --build 'true a' --from go").out, "benchtop bisect ");
    cr_assert(command);
    command = arena_copy_part(&scratch, command, strcspn(command, "\n"));
    expect_part(command, " --build 'true a' --from go -- sh bench");
    expect_part(output_of("cd '" USER_REPOSITORY "' && %s", command),
                arena_printf(&scratch, "Culprit: %.12s slow", hash_of("slow")));
}

Test(bisect_command, a_program_that_cannot_start_gets_the_likely_cause)
{
    make_user_repository("echo >a; commit first; echo 'echo BenchmarkWork 1 5 ns/op' >bench; commit last");
    const char *run = "cd '" USER_REPOSITORY "' && benchtop run first..last --";
    expect_part(shell("%s ./made --build make", run).err, "--build comes after --");
    expect_part(shell("%s './bench 1'", run).err, "drop the quotes");
    const struct outcome outcome = shell("%s sh bench", run);
    expect_part(outcome.err, "if a later commit added it");
    expect_no_part(outcome.out, "fixed");
}

Test(bisect_command, an_improvement_names_nobody)
{
    make_history();
    const struct outcome outcome = run_bisect("first..last --better time=higher --fail-on regressed");
    cr_expect_eq(outcome.status, 0, "%s", outcome.err);
    expect_part(outcome.out, "No culprit: last has improved against first.");
    expect_text(run_bisect("slow..last --from go --format csv").out,
                "outcome,commit,subject,good,test,metric,change_pct,low_pct,high_pct\n"
                "none,,,,BenchmarkWork,time,0,0,0\n");
}

Test(bisect_command, an_interruption_is_marked_and_the_kept_builds_are_announced_at_once)
{
    make_history();
    write_file(
        "stop",
        "echo $$ >>~/calls; test $(wc -l <~/calls) != 2 || { kill -INT $(cat ~/pid); exec sleep 300; }");
    const char *command = "cd '" USER_REPOSITORY "' && sh -c 'echo $$ >~/pid; exec env --default-signal "
                          "benchtop bisect slow..last --build \". ~/stop\"" PROGRAM "'";
    expect_part(shell("%s", command).out, "\nIncomplete: interrupted.\n");
    const char *log = shell("%s", command).err, *notice = strstr(log, "Using 1 build");
    cr_assert(notice, "%s", log);
    expect_part(notice, "measuring last against slow");
    expect_no_part(notice + 1, "Using ");
}

/* t3 is the second commit that the search tries, after t2 has proved good. */
Test(bisect_command, an_interrupted_search_goes_on_from_its_range_with_the_same_output_file)
{
    make_user_repository("for i in 0 1 2 3 4; do\n"
                         "echo \"i=$i; . ~/stop; echo BenchmarkWork 1 $((100 + i / 3 * 25)) ns/op\" >bench\n"
                         "commit t$i; done");
    write_file("stop", "test $i != 3 || { kill -INT $(cat ~/pid); exec sleep 300; }");
    write_file("slow.incomplete.btop", "mine");
    const char *command = "cd '" USER_REPOSITORY "' && sh -c 'echo $$ >~/pid; exec env --default-signal "
                          "benchtop bisect %s -o ~/slow.btop" PROGRAM "'";
    const char *range = arena_printf(&scratch, "%.12s..%.12s", hash_of("t2"), hash_of("t4"));
    const struct outcome stopped = shell(command, "t0..t4");
    expect_part(stopped.out, "Range: 4 commits in t0..t4");
    expect_part(stopped.out, arena_printf(&scratch, "Narrowed to 2 commits, not yet confirmed: %s\n", range));
    expect_part(stopped.err, arena_printf(&scratch, "`benchtop bisect %s` with the same options", range));
    expect_part(stopped.err, "slow.incomplete-2.btop instead of");
    expect_part(stopped.err, "checking out t0");
    expect_no_part(stopped.err, "building");

    write_file("stop", ":");
    const struct outcome resumed = shell(command, range);
    expect_part(resumed.out, arena_printf(&scratch, "Culprit: %.12s t3", hash_of("t3")));
    expect_part(resumed.err, "Using 3 builds");
    expect_no_part(resumed.err, "checking out");
    expect_text(output_of("LC_ALL=C ls *.btop; cat slow.incomplete.btop"),
                "slow.btop\nslow.incomplete-2.btop\nslow.incomplete.btop\nmine");
}

/* 16 commits take 4 halvings of 19 executions and a confirmation of 18, which at 4 s are 6m16s. */
Test(bisect_command, only_a_slow_suite_without_a_filter_gets_an_estimate)
{
    struct runner_spec spec = {0};
    const struct search_size slow = {.commits = 16, .tests = 4, .execution_ms = 4000};
    const char *notice = slow_suite_notice(&scratch, &spec, "parse", slow);
    expect_part(notice, "about 6m more, since each execution runs 4 tests and takes 4s");
    expect_part(notice, "runs only parse:");
    cr_expect_null(slow_suite_notice(&scratch, &spec, "parse", (struct search_size){16, 1, 4000}));
    cr_expect_null(slow_suite_notice(&scratch, &spec, "parse", (struct search_size){16, 4, 900}));
    *PUSH(&scratch, &spec.program) = "-bench={tests}";
    cr_expect_null(slow_suite_notice(&scratch, &spec, "parse", slow));
}
