/* The noise rule, on made-up and simulated results. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/noise.h"

SUITE(rule_noise);

#define QUIET "100 | 101 | 99 | 100.5 | 99.5 | 100 | 101 | 100 | "

/* The columns of the row that compares the last order with the order before it. */
static const char *judge_last_order(const char *columns, const char *values, const char *options)
{
    write_series("a.csv", values);
    const struct tsv tsv = tsv_parse(output_of("benchtop report a.csv --format tsv %s", options));
    return tsv_row(&tsv, 0, columns);
}

/* "t3|regressed" for each row against previous that is not unchanged, by name. */
static const char *flagged_rows(const char *arguments)
{
    return output_of("benchtop %s --format tsv --sort test 2>/dev/null | awk -F'\\t' 'NR > 1 && $3 != "
                     "\"baseline\" && $7 != \"unchanged\" { print $4 \"|\" $7 }'",
                     arguments);
}

Test(rule_noise, a_change_counts_by_the_tests_own_noise)
{
    expect_text(judge_last_order("verdict", QUIET "106", ""), "regressed");
    expect_text(judge_last_order("verdict", QUIET "94", ""), "improved");
    expect_text(judge_last_order("verdict", "100 | 110 | 92 | 105 | 95 | 108 | 91 | 100 | 106", ""),
                "unchanged");
    expect_text(judge_last_order("verdict", QUIET "106", "--threshold 7"), "unchanged");
    expect_part(judge_last_order("why", QUIET "106", ""), "over 8 runs");
}

/* Each of the 3 differences is 2%, which is the root of 2 times the deviation of one run. */
Test(rule_noise, the_noise_figure_is_the_deviation_between_runs)
{
    const char *values =
        arena_printf(&scratch, "%.17g | %.17g | %.17g | %.17g | 2", exp(.01), exp(-.01), exp(.01), exp(-.01));
    const double noise = strtod(judge_last_order("noise_pct", values, ""), NULL);
    cr_expect(fabs(noise - sqrt(2)) < 1e-6, "%.17g", noise); /* it is computed in single precision */
    expect_text(judge_last_order("noise_pct", "5 | 5 | 5 | 5 | 6", ""), "0.3"); /* the least noise */
}

Test(rule_noise, an_earlier_step_neither_repeats_nor_hides_the_next)
{
    expect_text(judge_last_order("verdict", QUIET "130 | 131", ""), "unchanged");
    expect_text(judge_last_order("verdict", QUIET "70 | 70.5 | 70 | 69.5 | 76", ""), "regressed");
    expect_text(judge_last_order("verdict", QUIET "130 | 143", ""), "regressed");
    expect_text(judge_last_order("verdict", QUIET "70 | 80", ""), "unsure");
}

Test(rule_noise, the_aggregate_decides_what_moved)
{
    expect_text(judge_last_order("verdict", QUIET "90 100 110", ""), "unchanged");
    expect_text(judge_last_order("verdict change_pct", QUIET "75 100 101", "--aggregate min"), "unsure|-25");
    expect_text(judge_last_order("verdict", "99 100 101 | 99 100 101 | 99 100 101 | 99 100 101 | 95 100 101",
                                 "--aggregate max"),
                "unchanged");
}

Test(rule_noise, samples_that_do_not_overlap_are_within_run_evidence)
{
    expect_text(judge_last_order("verdict", "10 11 12 10.5 | 14 15 16 14.5", ""), "regressed");
    expect_part(judge_last_order("why", "10 11 12 10.5 | 14 15 16 14.5", ""), "within-run evidence");
    expect_text(judge_last_order("verdict", "100 100.1 100.2 100.3 | 103 103.1 103.2 103.3", ""), "unsure");
}

Test(rule_noise, summaries_are_evidence_too)
{
    write_file("a.csv",
               "order,test,value,statistic,n,stddev\n1,tight,10,mean,50,0.1\n2,tight,12,mean,50,0.1\n"
               "1,wide,10,mean,500,5\n2,wide,12,mean,500,5\n1,bare,10,mean,50,\n2,bare,12,mean,50,\n");
    expect_text(flagged_rows("report a.csv --better value=lower"),
                "bare|unsure\ntight|regressed\nwide|unsure\n");
}

Test(rule_noise, exact_series_have_a_far_lower_floor_and_are_never_suspect)
{
    write_file("a.csv",
               "order,test,code_size\n1,a,10000\n2,a,10010\n1,b,10000\n2,b,10009\n1,c,10000\n2,c,0\n");
    expect_text(flagged_rows("report a.csv"), "a|regressed\nc|improved\n");
    expect_text(flagged_rows("report a.csv --threshold 0"), "a|regressed\nb|regressed\nc|improved\n");
}

Test(rule_noise, a_threshold_can_be_set_and_the_flag_beats_it)
{
    output_of("benchtop set threshold 10%%");
    expect_text(judge_last_order("verdict", QUIET "106", ""), "unchanged");
    expect_text(judge_last_order("verdict", QUIET "106", "--threshold 5"), "regressed");
    output_of("benchtop set threshold 1 --test a");
    expect_text(judge_last_order("verdict", QUIET "106", ""), "regressed");
    expect_refusal("benchtop set threshold -- -1", "a percentage");
}

Test(rule_noise, a_hundredfold_gain_is_suspect_and_such_a_loss_a_regression)
{
    expect_text(judge_last_order("verdict", "300 | 3", ""), "suspect");
    expect_text(judge_last_order("verdict", QUIET "1", ""), "suspect");
    expect_text(judge_last_order("verdict", QUIET "0", ""), "suspect");
    expect_text(judge_last_order("verdict", QUIET "1.1", ""), "improved");
    expect_text(judge_last_order("verdict", "3 | 300", ""), "regressed");
    expect_text(judge_last_order("verdict", "3 | 300", "--better time=higher"), "suspect");
    expect_text(judge_last_order("verdict", "300 | 3", "--better time=higher"), "regressed");
    expect_no_part(output_of("benchtop report a.csv"), "geomean");
}

Test(rule_noise, values_without_a_ratio_are_held_against_their_range)
{
    write_file(
        "a.csv",
        "order,test,misses\n1,up,0\n2,up,0\n3,up,0\n4,up,50\n1,usual,0\n2,usual,2\n3,usual,1\n4,usual,0\n");
    expect_text(flagged_rows("report a.csv"), "up|regressed\n");
}

Test(rule_noise, spec_cpu2006_has_two_broken_results_and_a_larger_bzip2)
{
    const char *rows = columns_of("against test metric verdict", "report \"$SAMPLES\"/spec2006");
    expect_part(rows, "baseline|445.gobmk|execution|suspect");
    expect_part(rows, "baseline|482.sphinx3|execution|suspect");
    expect_part(rows, "|401.bzip2|code_size|regressed");
}

static double one_slower(uint32_t test, uint32_t order)
{
    return test == 3 && order == 20 ? 1.08 : 1;
}

Test(rule_noise, what_a_run_shares_is_no_noise_of_its_tests)
{
    simulate_history("a.csv", (struct history_plan){30, 20, 1, 0, 0.003, 0.02, one_slower, .seed = 1});
    expect_text(flagged_rows("report a.csv"), "t3|regressed\n");
}

static double all_but_one_slower(uint32_t test, uint32_t order)
{
    return order >= 12 && test != 3 ? 1.1 : 1;
}

Test(rule_noise, a_shift_of_the_whole_run_is_noticed_shown_and_gated_once)
{
    simulate_history("a.csv",
                     (struct history_plan){30, 13, 1, 0, 0.003, 0.003, all_but_one_slower, .seed = 1});
    const struct outcome gate = shell("benchtop report a.csv --current 12 --fail-on regressed");
    cr_expect_eq(gate.status, 1);
    expect_part(gate.out, "▲ The whole run regressed: time +");
    expect_part(gate.out, "▲ 29 regressed  1 unchanged");
    expect_no_part(flagged_rows("report a.csv --current 12"), "t3|");
    expect_part(output_of("benchtop report a.csv --current 12 --format json"),
                "the whole run regressed against previous");
    cr_expect_eq(shell("benchtop report a.csv --current 12 --fail-on regressed --filter '^t3$'").status, 0);
    cr_expect_eq(shell("benchtop report a.csv --current 12 --fail-on regressed --better time=higher").status,
                 0);
    cr_expect_eq(shell("benchtop report a.csv --fail-on regressed").status, 0);
    cr_expect_eq(shell("benchtop report a.csv --fail-on regressed --against baseline").status, 1);
}

static double all_slower(uint32_t test, uint32_t order)
{
    (void)test;
    return order > 1 ? 1.1 : 1;
}

Test(rule_noise, a_whole_run_shifts_without_history_too_and_repeats_confirm_it)
{
    simulate_history("a.csv", (struct history_plan){30, 2, 5, 0.003, 0.003, 0, all_slower, .seed = 1});
    cr_expect_eq(shell("benchtop report a.csv --fail-on regressed").status, 1);
    for (int i = 1; i <= 6; i++)
        simulate_history(
            arena_printf(&scratch, "%d.csv", i),
            (struct history_plan){30, 1, 1, 0, 0.005, 0.005, .seed = (uint64_t)i, .scale = i > 3 ? 1.1 : 1});
    const char *text = output_of("benchtop compare [123].csv vs [456].csv");
    expect_part(text, "Repeated runs agree");
    expect_part(text, "▲ 30 regressed");
}

Test(rule_noise, a_local_file_is_judged_with_the_noise_of_the_cache)
{
    write_series("quiet.csv", QUIET "100");
    write_series("noisy.csv", "100 | 110 | 92 | 105 | 95 | 108 | 91 | 104 | 100");
    write_series("mine.csv", "106");
    output_of("benchtop import quiet.csv --machine quiet && benchtop import noisy.csv --machine noisy");
    expect_text(columns_of("verdict n_reference", "compare quiet@9 mine.csv"), "regressed|1");
    expect_text(columns_of("verdict", "compare noisy@9 mine.csv"), "unchanged");
    expect_text(columns_of("verdict", "compare quiet@1 mine.csv"), "unsure");
}

static double assorted_steps(uint32_t test, uint32_t order)
{
    if ((test * 7 + order) % 23 == 0)
        return NAN;
    return test % 4 == 0 && order >= 2 + test % 3 * 7 ? 0.85 + test / 100.0 : 1;
}

/* A line "TEST|COLUMNS" for each row. Tests are numbered and listed as if the plan were not reversed. */
static const char *simulate_and_run(struct history_plan plan, const char *command, const char *columns)
{
    simulate_history("p.csv", plan);
    const struct tsv tsv = tsv_parse(output_of("benchtop %s p.csv --format tsv", command));
    struct texts lines = {0};
    for (uint32_t test = 0; test < plan.tests; test++)
        for (size_t i = 0; i < tsv.rows.count; i++)
            if (strtoul(tsv_text(&tsv, i, "test") + 1, NULL, 10) ==
                (plan.is_reversed ? plan.tests - 1 - test : test))
                *PUSH(&scratch, &lines) = arena_printf(&scratch, "%u|%s", test, tsv_row(&tsv, i, columns));
    return texts_join(&scratch, &lines, "\n");
}

Test(rule_noise, scaling_the_values_or_permuting_the_tests_changes_nothing)
{
    static const char *const commands[][2] = {{"report", "against verdict"},
                                              {"changes", "order kind verdict"}};
    static const uint32_t lengths[] = {2, 4, 9, 16, 40};
    for (uint64_t seed = 1; seed <= 6; seed++)
        for (size_t i = 0; i < COUNT_OF(commands); i++) {
            struct history_plan plan = {36,   lengths[seed % 5], seed % 2 ? 1 : 5, 0.01, 0.015,
                                        0.02, assorted_steps,    .seed = seed};
            const char *plain = simulate_and_run(plan, commands[i][0], commands[i][1]);
            cr_expect(i ? plan.orders < 40 || *plain : strstr(plain, "unchanged") != NULL);
            plan.scale = seed % 3 ? 1e-7 : 12345.678;
            expect_text(simulate_and_run(plan, commands[i][0], commands[i][1]), plain);
            plan.is_reversed = true;
            expect_text(simulate_and_run(plan, commands[i][0], commands[i][1]), plain);
        }
}

Test(rule_noise, no_verdict_contradicts_its_raw_change_and_each_has_a_reason)
{
    size_t flagged = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        simulate_history("p.csv", (struct history_plan){36, seed % 2 ? 9 : 16, 1, 0, 0.01, 0.1,
                                                        assorted_steps, .seed = seed});
        const struct tsv tsv = tsv_parse(output_of("benchtop report p.csv --format tsv"));
        for (size_t i = 0; i < tsv.rows.count; i++) {
            const char *verdict = tsv_text(&tsv, i, "verdict");
            cr_assert(ends_with(tsv_text(&tsv, i, "why"), "."));
            if (!is_one_of(verdict, "regressed|improved|unsure"))
                continue;
            const double change = tsv_number(&tsv, i, "change_pct");
            cr_assert(fabs(change) >= 2 && tsv_number(&tsv, i, "noise_pct") > 0);
            cr_assert(!text_equal(verdict, change > 0 ? "improved" : "regressed"));
            flagged++;
        }
    }
    cr_expect_gt(flagged, 20);
}

static double spike_then_shift(uint32_t test, uint32_t order)
{
    (void)test;
    return order == 8 ? 3 : order == 20 ? 1.15 : 1;
}

Test(rule_noise, one_wild_run_does_not_hide_a_later_shift)
{
    simulate_history("a.csv", (struct history_plan){12, 20, 1, 0, 0.01, 0.005, spike_then_shift, .seed = 1});
    expect_part(shell("benchtop report a.csv").out, "The whole run regressed");
}

static double most_get_faster(uint32_t test, uint32_t order)
{
    return order < 20 ? 1 : test < 25 ? 0.7 : 1;
}

Test(rule_noise, a_test_that_stays_behind_a_faster_run_has_not_regressed)
{
    simulate_history("a.csv", (struct history_plan){40, 20, 1, 0, 0.015, 0, most_get_faster, .seed = 2});
    expect_no_part(flagged_rows("report a.csv"), "regressed");
    expect_part(output_of("benchtop report a.csv"), "The whole run improved");
}

static double slower_from_ten(uint32_t test, uint32_t order)
{
    (void)test;
    return order < 10 ? 1 : 1.1;
}

Test(rule_noise, a_shift_that_has_lasted_is_real)
{
    simulate_history("a.csv", (struct history_plan){12, 20, 1, 0, 0.01, 0, slower_from_ten, .seed = 3});
    expect_part(output_of("benchtop report a.csv --against baseline"),
                "Repeated runs agree.\n▲ 12 regressed");
}

Test(rule_noise, one_earlier_zero_excuses_no_other)
{
    write_series("a.csv", "100 | 0 | " QUIET QUIET "0");
    expect_part(columns_of("verdict", "report a.csv --better time=higher"), "suspect");
    expect_text(judge_last_order("verdict", "-50 | " QUIET QUIET "-40", ""), "unsure");
}

Test(rule_noise, a_return_from_one_broken_run_is_no_change)
{
    expect_text(judge_last_order("verdict note", QUIET "0.001 | 100", ""), "unchanged|odd reference");
    expect_text(judge_last_order("verdict note", QUIET "90000 | 100", ""), "unchanged|odd reference");
}

Test(rule_noise, the_header_states_the_threshold_that_applies)
{
    write_series("a.csv", QUIET "110");
    expect_part(output_of("benchtop set threshold 15 && benchtop report a.csv"), "median, 15%");
}
