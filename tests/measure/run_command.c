/* `run` on two commands: its usage, tables, gate and exit statuses. */
#include <signal.h>

#include "tests/support/seeded_benchmark.h"

SUITE(run_command);

#define GATE " --fail-on regressed"

static struct outcome expect_start(const char *arguments, int status, const char *start)
{
    const struct outcome outcome = run_seeded(arguments);
    cr_expect_eq(outcome.status, status, "%s: %s", arguments, outcome.err);
    cr_expect(starts_with(outcome.out, start), "%s printed:\n%s", arguments, outcome.out);
    return outcome;
}

Test(run_command, usual_slips_get_the_right_command)
{
    expect_refusal("benchtop run", "run compares two commands");
    expect_refusal("benchtop run ./bench", "run compares two commands");
    expect_refusal("benchtop run ./old in ./new in", "got 4 words; put each command in quotes");
    expect_refusal("benchtop run ./old --fast ./new", "goes after --, or in quotes");
    expect_refusal("benchtop run main..", "`benchtop run main.. -- ./bench`");
    expect_refusal("benchtop run main..HEAD --", "say what to measure after --");
    expect_refusal("benchtop run main.. ./bench", "put -- before the program");
    expect_refusal("benchtop run main -- ./bench", "expected a range");
    expect_refusal("benchtop run main.. --build make all -- ./bench", "--build 'make bench'");
    expect_refusal("benchtop run --build make a b", "--build goes with a range");
    expect_refusal("benchtop run a ''", "the second command is empty");
    expect_refusal("benchtop bisect -- ./bench", "bisect needs a range");
    expect_refusal("for t in 0 5x 1s1m m 1..5s; do benchtop run a b --budget $t && break; done",
                   "found \"1..5s\"");
    expect_part(output_of("benchtop completion bash -- bisect --bu"), "--build\t");
}

Test(run_command, flags_that_cannot_work_are_refused_before_anything_runs)
{
    write_file("notes.txt", "not a cache");
    expect_refusal("benchtop run 'touch ran' true --sort size", "size");
    expect_refusal("benchtop run 'touch ran' true -o missing/gate.md", "cannot write");
    expect_refusal("benchtop run 'touch ran' true --save --db notes.txt", "notes.txt");
    expect_text(output_of("ls"), "notes.txt\n");
}

/* With two rows, (n + 1) / 2^n <= 0.025 needs 9 pairs. Execution 0 is not recorded, so those have the
 * remainders 0 1 1 2 2 3 3 4 4. */
Test(run_command, programs_get_the_columns_of_compare_and_the_paired_figures)
{
    const struct outcome outcome = run_seeded(SLOWER " --budget 1h30m --format tsv");
    const struct tsv table = tsv_parse(outcome.out);
    write_file("a.csv", "test,value\na,1\n");
    const char *header = trim(output_of("benchtop compare a.csv a.csv --format tsv | head -1"));
    cr_expect(starts_with(outcome.out, arena_printf(&scratch, "%s\tpairs\tlow_pct\thigh_pct\n", header)));
    cr_expect_eq(outcome.status, 0);
    expect_text(tsv_row(&table, 0, "order against test verdict pairs"),
                "sh bench new 1100|sh bench old 1000|BenchmarkWork|regressed|9");
    expect_near(tsv_number(&table, 0, "change_pct"), 100 * 100.0 / 1002);
    expect_near(tsv_number(&table, 0, "low_pct"), 100 * 100.0 / 1004);
    expect_near(tsv_number(&table, 0, "high_pct"), 100 * 100.0 / 1000);
    expect_text(tsv_row(&table, 1, "test verdict change_pct pairs"), "BenchmarkIdle|unchanged|0|8");
    expect_text(outcome.err, "benchtop: measuring `sh bench new 1100` against `sh bench old 1000`\n");
    expect_text(output_of("find . -name '*.db'"), "");
}

Test(run_command, people_get_every_row_with_its_interval_after_the_gate)
{
    const char *text = expect_start(SLOWER GATE, 1,
                                    "Gate failed: 1 regressed.\n\n"
                                    "sh bench new 1100 against sh bench old 1000  threshold 2%\n")
                           .out;
    expect_part(
        text, "Metric: time\n  Verdict    Test                Old       New  Change  Interval      Pairs\n");
    expect_part(text, "+10%  +10% to +10%      9\n  unchanged  BenchmarkIdle");
    expect_start(SAME GATE " --format markdown", 0, "**Gate passed: no test regressed.**\n");
    expect_start(SLOWER GATE " --better time=higher", 0, "Gate passed");
    expect_start(SLOWER GATE " --threshold 15", 0, "Gate passed");
    expect_part(run_seeded(SLOWER GATE " --format json").out, "\"gate\": \"failed\"");
}

Test(run_command, an_interval_has_one_unit_and_the_saved_pairs_can_be_found)
{
    const struct outcome outcome = run_seeded(
        "'sh bench old 1000' 'sh bench new 1 \"set -- 0 \\$((n % 2 ? 1500 : 4000))\"' --save --db 'my db'");
    expect_part(outcome.out, "+50% to +300%");
    expect_part(outcome.err, "`benchtop compare --db 'my db' @old-");
}

Test(run_command, a_timed_program_has_three_rows)
{
    const struct outcome outcome = run_seeded(SLOWER " --time --threshold 1e6 --sort metric --format tsv");
    const struct tsv table = tsv_parse(outcome.out);
    cr_assert_eq(table.rows.count, 3);
    expect_text(tsv_text(&table, 0, "metric"), "cpu_time");
    expect_text(tsv_text(&table, 1, "metric"), "max_rss");
    expect_text(tsv_text(&table, 2, "metric"), "time");
}

Test(run_command, an_unsure_row_passes_aloud_and_says_what_would_settle_it)
{
    const char *text =
        expect_start("'sh bench old 1000' 'sh bench new 1000 \"set -- 0 \\$((955 + n % 2 * 90))\"'" GATE, 0,
                     "Gate passed: no test regressed.  ? 1 unsure, perhaps up to 4.5% worse.")
            .out;
    expect_part(text, "1 row is unsure after 200 pairs");
    expect_part(text, "--threshold 5 ");
    expect_part(text, "{tests}");
}

/* Four pairs in nine are no slower, so the row's own interval includes 0. */
Test(run_command, a_large_median_alone_does_not_hold_up_the_gate)
{
    expect_start("'sh bench old 1000' 'sh bench new 1000 \"set -- 0 \\$((n % 9 < 5 ? 1300 : 950))\"'" GATE, 0,
                 "Gate passed: no test regressed.  ? 1 unsure, perhaps up to 30% worse.");
}

Test(run_command, a_gate_on_likely_stops_a_regression)
{
    expect_start(SLOWER " --fail-on likely", 1, "Gate failed: 1 regressed.");
}

Test(run_command, a_pass_names_failed_and_removed_tests)
{
    const char *text =
        expect_start("'sh bench old 1 \"echo BenchmarkA 1 5 ns/op; echo BenchmarkB 1 5 ns/op\"' "
                     "'sh bench new 1 \"echo --- FAIL: BenchmarkA\"' --from go" GATE,
                     0, "Gate passed")
            .out;
    expect_part(text, " 1 failed.  ");
    expect_part(text, " 1 removed.  --fail-on ");
}

Test(run_command, a_failing_program_shows_its_output_and_decides_nothing)
{
    const struct outcome outcome =
        expect_start("'sh bench old 1' 'printf \"bad\\033[2Jinput\"; exit 3'" GATE, 2, "Gate undecided: ");
    expect_part(outcome.err, "keeps failing: exited with status 3");
    expect_part(outcome.err, "  | bad");
    expect_no_part(outcome.err, "\033");
    cr_expect_eq(run_seeded("false true").status, 2);
}

#define CRASH_AT(remainder) "\"test \\$((n % 3)) = " #remainder " && echo bad index && kill -KILL \\$\\$\""

/* With two rows, (n + 1) / 2^n <= 0.025 needs 9 failures. */
Test(run_command, failures_of_the_new_side_alone_fail_the_gate)
{
    const char *text =
        expect_start(
            "'sh bench old 1000' 'sh bench new 1000 " CRASH_AT(2) "' --from go --save" GATE ",failed", 1,
            "Gate failed: 9 pairs in which only the new side failed.\n\nAn execution failed only on the new "
            "side")
            .out;
    expect_part(text, "\n  | bad index\n");
    cr_expect_eq(shell("benchtop report --fail-on failed").status, 1);
    cr_expect_eq(shell("benchtop compare @new @old --fail-on failed").status, 0);
    expect_part(output_of("benchtop report" GATE), "9 pairs in which only the new side failed.  --fail-on");
    expect_start("'sh bench old 1000 " CRASH_AT(1) "' 'sh bench new 1000 " CRASH_AT(2) "' --from go" GATE
                                                                                       ",failed",
                 0, "Gate passed");
}

Test(run_command, a_gate_that_selects_nothing_does_not_pass)
{
    expect_start(SLOWER GATE " --filter Nothing", 2,
                 "Gate undecided: --filter selects none of the program's results; its tests are "
                 "BenchmarkWork, BenchmarkIdle");
    expect_start("true true --filter parse --metric real_time" GATE, 2,
                 "Gate undecided: --filter selects tests, but the program printed no results and was timed "
                 "as a whole; drop --filter and --metric.");
    expect_start(SAME GATE " --metric time --metric tmie", 2,
                 "Gate undecided: there is no metric \"tmie\"; did you mean \"time\"?\n");
    expect_start("'echo BenchmarkA 1 1 ns/op' 'echo BenchmarkB 1 1 ns/op'" GATE, 2, "Gate undecided");
}

Test(run_command, a_program_that_hangs_until_the_budget_ends_does_not_pass)
{
    expect_part(expect_start("true 'sleep 300' --budget 0.2s" GATE, 2, "Gate undecided").out,
                "budget of 0.2s");
}

/* After three pairs, the new side signals benchtop, whose process id is the shell's. */
static struct outcome run_until_signal(const char *name)
{
    write_seeded_benchmark();
    write_file("old", "");
    write_file("new", "");
    write_file("stop",
               arena_printf(&scratch,
                            "test $n = 4 && echo $$ >child && kill -%s $(cat pid) && exec sleep 300", name));
    return shell("sh -c 'echo $$ >pid; exec env --default-signal benchtop run \"sh bench old 1000\" "
                 "\"sh bench new 1100 \\\". ./stop\\\"\" -o gate.txt" GATE
                 "'; echo $?; kill -0 $(cat child)");
}

Test(run_command, a_signal_stops_the_child_and_prints_what_is_known)
{
    static const struct {
        const char *name;
        int status;
    } signals[] = {{"INT", 2}, {"TERM", 128 + SIGTERM}, {"HUP", 128 + SIGHUP}};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const struct outcome outcome = run_until_signal(signals[i].name);
        expect_text(outcome.out, arena_printf(&scratch, "%d\n", signals[i].status));
        cr_expect_neq(outcome.status, 0, "the child outlived SIG%s", signals[i].name);
        const char *text = output_of("cat gate.txt && rm gate.txt");
        cr_expect(starts_with(text, "Gate undecided: interrupted."), "%s", text);
        expect_part(text, "BenchmarkWork");
    }
}
