/* How a printed report explains its gate, folds a shift, and treats CPU time. */
#include <string.h>

#include "tests/support/noise.h"

SUITE(gate_output);

#define HEADER "machine,order,test,value,unit\n"
#define GATE " --rule lnt --fail-on regressed"

static void expect_start(const char *arguments, int status, const char *start)
{
    const struct outcome outcome = shell("benchtop %s", arguments);
    cr_expect_eq(outcome.status, status, "%s: %s", arguments, outcome.err);
    cr_expect(starts_with(outcome.out, start), "%s printed:\n%s", arguments, outcome.out);
}

Test(gate_output, text_and_markdown_begin_with_the_outcome_and_its_causes)
{
    write_file("r.csv", HEADER "m,1,<a>,4,s\nm,2,<a>,5,s\nm,1,b,4,s\nm,2,b,4,s\n");
    expect_start("report r.csv" GATE, 1,
                 "Gate failed: 1 regressed.\n▲ <a> (time) regressed.  +25% (limit 1.0%). With one sample");
    expect_start("report r.csv --format markdown" GATE, 1,
                 "**Gate failed: 1 regressed.**\n\n▲ \\<a\\> (time)");
    expect_start("report r.csv --filter b" GATE, 0, "Gate passed: no test regressed.\n\nm ");
    expect_start("report r.csv --filter z" GATE, 2, "Gate undecided: no test matches --filter and --metric.");
    expect_start("report r.csv --filter b" GATE ",failed,failing", 0,
                 "Gate passed: no test failed, regressed or is still failing.");
    expect_part(shell("benchtop report r.csv --filter z" GATE " 2>&1").out,
                "benchtop: the gate is undecided: see the reason above\n");
    expect_start("report r.csv", 0, "m ");
    expect_part(shell("benchtop report r.csv --format json" GATE).out, "\"gate\": \"failed\"");
    expect_part(output_of("benchtop report r.csv --format json"), "\"unchanged\": 1, \"likely\": 0}");
}

Test(gate_output, a_passed_gate_accounts_for_the_regressed_rows_in_the_table)
{
    write_file("r.csv", HEADER "m,1,old,4,s\nm,2,old,5,s\nm,3,old,5,s\nm,2,meant,4,s\nm,3,meant,5,s\nm,2,"
                               "flaky,4,s\nm,3,flaky,5,s\n");
    output_of("benchtop import r.csv && benchtop set mute flaky && benchtop triage @3 --test meant --state "
              "expected");
    expect_start("report" GATE, 0,
                 "Gate passed: no test regressed.  Not counted: 1 expected, 1 muted, 1 against "
                 "baseline (see --against).\n");
    expect_start("report --against baseline" GATE, 1,
                 "Gate failed: 1 regressed against baseline.  Not counted: 1 against previous (see "
                 "--against).\n▲ old");
}

Test(gate_output, a_cause_names_its_machine_or_column_among_several)
{
    write_file("r.csv", HEADER "x,1,a,4,s\nx,2,a,5,s\ny,1,a,4,s\ny,2,a,8,s\n");
    const char *text = shell("benchtop report r.csv" GATE).out;
    expect_part(text, "Gate failed: 2 regressed.\n▲ y@2: a (time) regressed.  +100% ");
    expect_part(text, "\n▲ x@2: a (time)");
    output_of("for n in 4 5; do printf 'test,time\\na,%%s\\n' $n >$n.csv; done; cp 4.csv same.csv");
    expect_start("compare 4.csv 5.csv same.csv" GATE, 1, "Gate failed: 1 regressed.\n▲ 5.csv: a (time)");
}

static void write_shifted_runs(void)
{
    simulate_history("old.csv", (struct history_plan){50, 1, 10, 0.003, .seed = 1});
    simulate_history("new.csv", (struct history_plan){50, 1, 10, 0.003, .seed = 2, .scale = 1.3});
}

Test(gate_output, the_causes_are_bounded_and_yield_to_a_byte_limit)
{
    write_shifted_runs();
    expect_part(shell("benchtop compare old.csv new.csv" GATE).out, "\nAnd 40 more.\n");
    for (size_t limit = 100; limit < 4000; limit += 390) {
        const struct outcome outcome = shell("benchtop compare old.csv new.csv --max-bytes %zu" GATE, limit);
        cr_expect(starts_with(outcome.out, "Gate failed: 50 regressed.\n"), "%zu: %s", limit, outcome.err);
        cr_expect_leq(strlen(outcome.out), limit);
        cr_expect(limit < 800 || strstr(outcome.out, "(time) regressed."), "%s", outcome.out);
    }
}

Test(gate_output, people_get_one_line_for_a_shift_and_programs_every_row)
{
    write_shifted_runs();
    const char *text = output_of("benchtop compare old.csv new.csv");
    expect_part(text, "the median of 50 tests.  This line stands for 50 rows (--all lists them).");
    expect_no_part(text, "t17");
    expect_no_part(output_of("benchtop compare old.csv new.csv --format markdown"), "t17");
    expect_part(output_of("benchtop compare old.csv new.csv --all"), "t17");
    expect_part(output_of("benchtop compare old.csv new.csv --filter t17"), "t17");
    const struct outcome gated = shell("benchtop compare old.csv new.csv --format tsv --fail-on regressed");
    cr_expect_eq(tsv_parse(gated.out).rows.count, 50);
    expect_part(gated.err, "the whole run regressed against old.csv: time +");
}

static void write_hyperfine_run(const char *path, double user, double system)
{
    write_file(path, arena_printf(&scratch,
                                  "{\"results\": [{\"command\": \"a\", \"mean\": 1, \"times\": [1], "
                                  "\"user\": %g, \"system\": %g}]}",
                                  user, system));
}

Test(gate_output, a_part_of_the_cpu_time_counts_only_if_it_matters_to_the_wall_time)
{
    write_hyperfine_run("old.json", 0.5, 0.001);
    write_hyperfine_run("tiny.json", 0.5, 0.003);
    write_hyperfine_run("slow.json", 0.75, 0.001);
    expect_start("compare old.json tiny.json" GATE, 0,
                 "Gate passed: no test regressed.  Not counted: 1 in secondary metrics.");
    write_hyperfine_run("moved.json", 0.2, 0.301);
    expect_start("compare old.json moved.json" GATE, 0, "Gate passed");
    expect_start("compare old.json slow.json" GATE, 1, "Gate failed: 1 regressed.\n▲ a (user) regressed");
}

/* In these real runs of Google Benchmark, BM_Frame was made 12% slower, and the wall time is mostly noise. */
Test(gate_output, a_slowdown_in_cpu_time_does_not_hide_behind_a_noisy_wall_time)
{
    const struct outcome outcome =
        shell("benchtop compare $TESTS/cases/verdicts/clear-a.json $TESTS/cases/verdicts/clear-b.json "
              "--filter BM_Frame --fail-on regressed,likely");
    cr_expect_eq(outcome.status, 1);
    expect_part(outcome.out, " BM_Frame/4096 (cpu_time) ");
    expect_part(outcome.out, " BM_Frame/65536  cpu_time ");
}
