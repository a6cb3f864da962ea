/* `run` and `bisect` from end to end, on git repositories whose program prints seeded values. */
#include <stdlib.h>
#include <unistd.h>

#include "src/base/folder.h"
#include "tests/support/key_walk.h"
#include "tests/support/repository.h"
#include "tests/support/tmux.h"
#include "tests/support/tsv.h"

SUITE(real_repositories);
SCREEN_SUITE(profile_flag);

/* The program takes as many nanoseconds as the numbers in the files *.cost add up to, plus up to 0.9%. */
static const char program[] = "read seed <~/seed; seed=$(((seed * 75 + 74) % 65537)); echo $seed 1<>~/seed\n"
                              ". ./built; [ ! -e fault ] || . ./fault\n"
                              "echo BenchmarkParse 1000 $((($cost) * (1000 + seed % 10) / 1000)) ns/op\n";

static const char build[] =
    "echo \"$PWD\" >>~/builds; [ ! -e build-fault ] || . ./build-fault\n"
    "for f in *.cost */*.cost; do [ ! -e \"$f\" ] || read n <\"$f\"; all=$all+${n:-0}; n=; done\n"
    "echo cost=0$all >built\n";

/* Without --from, a tie of the first two values would get the program timed too. */
#define MEASURE " --from go --build '. ./build' -- sh bench"

/* The script goes on from the commit `start`, which costs 1000. */
static void make_project(const char *script)
{
    write_file("bench", program);
    write_file("build", build);
    write_file("seed", "1\n");
    make_user_repository(arena_printf(
        &scratch, "mv ~/bench ~/build .; echo built >.gitignore; echo 1000 >base.cost; commit start\n%s",
        script));
    output_of("mkdir tmp");
}

/* Whatever happens, the repository must stay as it was, and no temporary file may be left. */
static struct outcome benchtop_with(const char *variables, const char *arguments)
{
    const char *before = user_repository_state();
    const struct outcome outcome =
        shell("cd '" USER_REPOSITORY "' && TMPDIR=~/tmp %s benchtop %s", variables, arguments);
    expect_text(user_repository_state(), before);
    cr_expect_eq(folder_names(&scratch, "tmp").count, 0);
    return outcome;
}

static struct outcome benchtop(const char *arguments)
{
    return benchtop_with("", arguments);
}

/* The rows of a TSV table, a line each. */
static const char *rows_of(struct outcome outcome, int status, const char *columns)
{
    cr_assert_eq(outcome.status, status, "status %d: %s", outcome.status, outcome.err);
    const struct tsv table = tsv_parse(outcome.out);
    struct texts rows = {0};
    for (size_t i = 0; i < table.rows.count; i++)
        *PUSH(&scratch, &rows) = tsv_row(&table, i, columns);
    return texts_join(&scratch, &rows, "\n");
}

static const char *findings_in(const char *range)
{
    const struct outcome outcome = benchtop(arena_printf(&scratch, "bisect %s --format tsv" MEASURE, range));
    expect_text(cached_build_files(), "");
    return rows_of(outcome, 0, "outcome subject good");
}

static const char *finding(const char *outcome, const char *subject, const char *good)
{
    return arena_printf(&scratch, "%s|%s|%s", outcome, subject, hash_of(good));
}

static void expect_change(struct outcome outcome, double percent)
{
    const struct tsv table = tsv_parse(outcome.out);
    cr_assert_eq(table.rows.count, 1, "%s", outcome.err);
    cr_expect_float_eq(tsv_number(&table, 0, "change_pct"), percent, 1.5);
}

/* The program has written the number of a child of its own to ~/child. */
static void expect_no_child(void)
{
    cr_expect_neq(shell("kill -0 $(cat child)").status, 0);
    cr_expect_eq(shell("test -s child").status, 0);
}

Test(real_repositories, one_culprit_is_named_and_work_in_progress_is_left_alone)
{
    make_project("commit a; commit b; echo 200 >slow.cost; commit slow; commit c; echo 1 >>.gitignore\n"
                 "git stash -q; echo 900 >staged.cost; git add staged.cost; echo 5000 >base.cost");
    const struct outcome outcome =
        benchtop_with("GIT_DIR=$PWD/.git GIT_INDEX_FILE=$PWD/.git/index",
                      "bisect start..HEAD --format tsv --fail-on regressed --build '. ./build; git describe "
                      "--tags --dirty; git tag built' -- sh bench");
    expect_text(rows_of(outcome, 1, "outcome commit subject good test"),
                arena_printf(&scratch, "culprit|%s|slow|%s|BenchmarkParse", hash_of("slow"), hash_of("b")));
    expect_change(outcome, 20);
}

Test(real_repositories, two_culprits_are_both_named)
{
    make_project("echo 200 >a.cost; commit first; commit a; echo 300 >b.cost; commit second");
    expect_text(findings_in("start..HEAD"),
                arena_printf(&scratch, "%s\n%s", finding("culprit", "first", "start"),
                             finding("culprit", "second", "a")));
}

Test(real_repositories, nobody_is_named_for_a_slowdown_that_was_reverted)
{
    make_project("echo 200 >a.cost; commit slow; rm a.cost; commit revert");
    expect_text(findings_in("start..HEAD"), "none||");
    expect_text(output_of("grep -c . builds"), "2\n");
}

Test(real_repositories, an_unbuildable_commit_is_passed_over_and_never_blamed)
{
    make_project(
        "commit a; echo 'exit 3' >build-fault; commit broken; rm build-fault; commit mended\n"
        "echo 200 >a.cost; commit slow; echo 'exit 3' >build-fault; echo 200 >b.cost; commit hidden\n"
        "rm build-fault; commit last");
    expect_text(findings_in("start..slow"), finding("culprit", "slow", "mended"));
    expect_text(findings_in("slow..last"), finding("range", "last", "slow"));
}

Test(real_repositories, a_merge_stands_for_its_branch)
{
    make_project("git checkout -qb side; echo 200 >a.cost; commit slow; git checkout -q main\n"
                 "commit a; git merge -q side -m merge; commit b");
    expect_text(findings_in("start..main"), finding("culprit", "merge", "a"));
}

Test(real_repositories, uncommitted_changes_are_measured)
{
    make_project(
        "echo 50 >deleted.cost; commit a; rm deleted.cost; echo 1100 >base.cost; echo 200 >staged.cost\n"
        "git add staged.cost; echo 275 >new.cost; echo 999 >ignored.cost; echo 'ign*' >>.gitignore");
    expect_change(benchtop("run HEAD.. --format tsv" MEASURE), 50);
}

Test(real_repositories, a_commit_that_moves_a_submodule_is_the_culprit)
{
    make_project("git init -q ~/lib; (cd ~/lib; commit l1); git submodule -q add ~/lib; commit added\n"
                 "(cd lib; echo 200 >a.cost; commit l2); commit moved; rm -rf ~/lib");
    expect_text(findings_in("start..HEAD"), finding("culprit", "moved", "added"));
}

Test(real_repositories, a_failing_program_or_build_shows_the_end_of_its_output)
{
    make_project("echo 'echo no input >&2; exit 4' >fault; commit fails\n"
                 "echo 'echo syntax error; exit 1' >build-fault; commit broken");
    struct outcome outcome = benchtop("run start..fails" MEASURE);
    cr_expect_eq(outcome.status, 2);
    expect_part(outcome.err, "| no input");
    expect_part(outcome.err, "exited with status 4");
    outcome = benchtop("bisect start..broken" MEASURE);
    cr_expect_eq(outcome.status, 2);
    expect_part(outcome.err, "| syntax error");
    expect_text(cached_build_files(), "");
}

/* If a busy machine spends the budget before the program hangs, the test goes on with a longer one. */
Test(real_repositories, a_hanging_program_is_stopped_by_the_budget)
{
    make_project("echo 'sleep 999 & echo $! >~/child; wait' >fault; commit hangs");
    for (int seconds = 1; shell("test -s child").status; seconds *= 4) {
        const struct outcome outcome =
            benchtop(arena_printf(&scratch, "run start..hangs --budget %d" MEASURE, seconds));
        cr_assert_eq(outcome.status, 2);
        expect_part(outcome.err, "the budget of");
    }
    expect_no_child();
    expect_text(cached_build_files(), "");
}

/* The fourth build interrupts benchtop, and goes on as if it had hours to go. */
Test(real_repositories, an_interrupted_search_gives_its_range_and_resumes_without_building_again)
{
    make_project(
        "echo '[ $(grep -c . ~/builds) != 4 ] || { echo cost=1 >built; sleep 999 & echo $! >~/child; "
        "kill -INT $(cat ~/pid); wait; }' >build-fault\n"
        "commit a; commit b; commit c; echo 200 >a.cost; commit slow");
    write_file("noting-pid", "echo $$ >~/pid; exec \"$@\"");
    static const char arguments[] = "bisect start..HEAD --format tsv" MEASURE " {tests}";
    const struct outcome outcome = benchtop_with("sh ~/noting-pid", arguments);
    expect_part(rows_of(outcome, 2, "outcome subject"), "range|slow");
    expect_part(outcome.err, "the builds are kept");
    expect_no_child();
    expect_text(output_of("ls -d .cache/benchtop/builds/*/*/ | grep -c ."), "3\n");

    expect_text(rows_of(benchtop_with("sh ~/noting-pid", arguments), 0, "outcome subject"), "culprit|slow");
    expect_text(output_of("grep -c . builds; sort builds | uniq -d; sed -n 4p builds"),
                output_of("echo 5; sed -n 4p builds; tail -n 1 builds"));
    expect_text(cached_build_files(), "");
}

/* A perf whose program runs for a fixed time: 1,000 samples, divided among the *.cost files as functions. */
static void make_perf(void)
{
    output_of("mkdir bin");
    write_file(
        "bin/perf",
        "#!/bin/sh\n"
        "[ ! -e ~/refusal ] || { cat ~/refusal >&2; exit 255; }\n"
        "case $1 in\n"
        "record) while [ $1 != -o ]; do shift; done\n"
        "    { printf 'PERFILE2h\\0%062d\\004%031d\\n' 0 0; awk '{print FILENAME, $1}' *.cost; } >$2;;\n"
        "script) tail -n +2 ${2#*=} | awk '{cost[$1] = $2; all += $2} END {\n"
        "    for (f in cost) for (i = 0; i < 1000 * cost[f] / all; i++)\n"
        "        printf \"%10d cpu-clock: %17x %s (/bench)\\n\", 200000, 16, f}';;\n"
        "esac\n");
    output_of("chmod +x bin/perf");
}

#define WITH_PERF "PATH=~/bin:$PATH"

Test(real_repositories, the_function_that_grew_leads_although_the_totals_are_equal)
{
    make_project("echo 200 >lexer.cost; commit a; echo 600 >lexer.cost; commit slow");
    make_perf();
    struct outcome outcome = benchtop_with(WITH_PERF, "bisect a..slow --profile -o ~/pairs.btop" MEASURE);
    expect_part(outcome.out, "lexer.cost grew most: 20");
    expect_no_part(outcome.out, "base.cost");
    expect_part(output_of("benchtop import pairs.btop && benchtop profile @old @new"),
                "lexer.cost grew most: 20");

    outcome = benchtop_with(WITH_PERF, "run a..slow --profile --format tsv" MEASURE);
    expect_text(rows_of(outcome, 0, "verdict"), "regressed");
    expect_part(outcome.err, "lexer.cost grew most");
}

Test(real_repositories, the_verdict_stands_where_perf_is_not_permitted)
{
    make_project("echo 200 >a.cost");
    make_perf();
    write_file("refusal", "Error:\nLook at /proc/sys/kernel/perf_event_paranoid.\n");
    const struct outcome outcome =
        benchtop_with(WITH_PERF, "run HEAD.. --profile --fail-on regressed --format tsv" MEASURE);
    expect_text(rows_of(outcome, 1, "verdict"), "regressed");
    expect_part(outcome.err, "no profiles were recorded: perf is not permitted to record");
}

Test(profile_flag, a_terminal_gets_the_difference_above_the_result)
{
    make_project("echo 200 >lexer.cost; commit a; echo 600 >lexer.cost");
    make_perf();
    write_file("measure", "cd ~/my*; " WITH_PERF " benchtop run a.. --profile" MEASURE);
    tmux_start(100, 30, "sh measure");
    expect_no_part(see("a → working tree\nlexer.cost grew most"), "regressed");
    press("q");
    expect_no_part(see("regressed"), "grew most");
    press("P");
    see("lexer.cost grew most");
    press("Q");
    see("regressed\nlexer.cost grew most\nexit status 0");
}

/* The walk reaches the live screen, the samples, the profiles, the help and the menus. */
static void walk_live_screens(const char *command)
{
    make_project("echo 200 >lexer.cost; commit a; echo 600 >lexer.cost; commit slow");
    make_perf();
    setenv("PATH", arena_printf(&scratch, "%s/bin:%s", getenv("HOME"), getenv("PATH")), 1);
    cr_assert(chdir(USER_REPOSITORY) == 0);
    walk_every_key(
        (struct walk_plan){arena_printf(&scratch, "%s --profile --build sh<build -- sh bench", command),
                           .screens = 7, .random_keys = 300});
}

Test(real_repositories, every_key_works_on_the_screens_of_run)
{
    walk_live_screens("run a..slow");
}

Test(real_repositories, every_key_works_on_the_screens_of_bisect)
{
    walk_live_screens("bisect start..slow");
}
