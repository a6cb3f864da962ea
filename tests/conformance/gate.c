/* The noise rule on whole real suites, and on single real comparisons. benchtop-benchmarks(7) has the method.
 */
#include <stdio.h>

#include "tests/support/noise.h"

SUITE(gate_corpus);

/* Percentages, by the names of score-gate's columns. */
static const struct {
    const char *history_and_samples;
    double max_gate, min_large_recall, min_likely_recall, max_noise;
} targets[] = {
    {"history|1", 5, 62, 80, 1.3},
    {"history|10", 5, 95, 95, 0.5},
    {"two-runs|1", 5, 35, 57, 1.2},
    {"two-runs|10", 7, 70, 95, 3},
};

Test(gate_corpus, whole_suites, .timeout = 600)
{
    const char *printed =
        output_of("python3 \"$CORPUS\"/../tools/score-gate \"$BENCHTOP\" \"$CORPUS\"/suites "
                  ">all.txt && grep -e ^case -e 'ALL SUITES' all.txt | tee totals.txt");
    fputs(printed, stdout);
    const struct tsv scores = tsv_parse(output_of(
        "sed 's/two runs/two-runs/; s/ALL SUITES/all/; s/%%\\( \\|$\\)/\\1/g' totals.txt | tr -s ' ' '\\t'"));
    cr_assert_eq(scores.rows.count, COUNT_OF(targets));
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        expect_text(tsv_row(&scores, i, "case samples"), targets[i].history_and_samples);
        cr_expect_leq(tsv_number(&scores, i, "gate"), targets[i].max_gate);
        cr_expect_geq(tsv_number(&scores, i, ">=20"), targets[i].min_large_recall);
        cr_expect_geq(tsv_number(&scores, i, "+10"), targets[i].min_likely_recall);
        cr_expect_leq(tsv_number(&scores, i, "+noise"), targets[i].max_noise);
    }
}

#define CASES "\"$CORPUS\"/cases/verdicts/"

/* BM_Frame was made 12% slower, and the machine was busy. */
Test(gate_corpus, a_slowdown_shows_in_cpu_time_on_a_busy_machine)
{
    const char *rows = columns_of("test verdict", "compare " CASES "clear-[ab].json --metric cpu_time");
    cr_expect_eq(count_lines(rows, "BM_Frame/4096|likely") + count_lines(rows, "BM_Frame/65536|likely"), 2);
    cr_expect_eq(
        *output_of("benchtop compare " CASES "clear-[ab].json | grep -c 'likely  *BM_Frame.*cpu_time'"), '2');
}

Test(gate_corpus, one_binary_on_a_busy_machine_passes)
{
    cr_expect_eq(shell("benchtop compare " CASES "same-[ab].json --fail-on regressed").status, 0);
}

Test(gate_corpus, every_test_that_is_much_slower_without_the_gil_is_regressed)
{
    const struct tsv rows = tsv_parse(output_of("benchtop compare \"$CORPUS\"/teams/cpython-default.json.gz "
                                                "\"$CORPUS\"/teams/cpython-nogil.json.gz --format tsv"));
    size_t slower = 0;
    for (size_t i = 0; i < rows.rows.count; i++)
        if (*tsv_text(&rows, i, "change_pct") && tsv_number(&rows, i, "change_pct") >= 20) {
            expect_text(tsv_text(&rows, i, "verdict"), "regressed");
            slower++;
        }
    cr_expect_gt(slower, 70);
}
