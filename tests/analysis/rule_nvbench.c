/* Verdicts on made-up figures, worked out from the rule. `make conformance` has NVBench's own verdicts. */
#include "tests/support/tsv.h"

SUITE(rule_nvbench);

/* Reports on two sides, each given as rows "value,statistic,n,stddev,status" that are a space apart. */
static const char *judge_rows(const char *metric, const char *reference, const char *current,
                              const char *flags)
{
    const char *const sides[] = {reference, current};
    for (int i = 0; i < 2; i++)
        output_of("(echo test,metric,value,statistic,n,stddev,status; echo other,%s,1,,,,; "
                  "for row in %s; do echo t,%s,$row; done) >%d.csv",
                  metric, sides[i], metric, i + 1);
    return columns_of("verdict change_pct noise_pct",
                      arena_printf(&scratch, "report --rule nvbench --filter '^t$' 1.csv 2.csv %s", flags));
}

#define FIVE "6,,,, 6,,,, 8,,,, 10,,,, 10,,,," /* mean 8, standard deviation 2 */

Test(rule_nvbench, each_case_gets_its_verdict)
{
    static const char *const cases[][4] = {
        {"time", "8,mean,9,2,", "10,mean,9,5,", "unchanged|25|25"},
        {"time", "8,mean,9,1,", "10,mean,9,5,", "regressed|25|12.5"},
        {"time", "8,mean,9,4,", "4,mean,9,1,", "improved|-50|25"},
        {"score", "8,mean,9,4,", "4,mean,9,1,", "regressed|-50|25"},
        {"frobs", "8,mean,9,4,", "4,mean,9,1,", "changed|-50|25"},
        {"time", "8,mean,9,0,", "16,mean,9,1,", "unsure|100|0"},
        {"time", "8,mean,9,,", "16,mean,9,,", "unsure|100|"},
        {"time", "8,mean,9,,", "16,mean,9,4,", "regressed|100|25"},
        {"time", FIVE, "10,,,,", "unchanged|25|25"},
        {"time", FIVE, "12,,,,", "regressed|50|25"},
        {"time", "7,,,, 9,,,,", "15,,,, 17,,,,", "unsure|100|"},
        {"time", "0,,,,", "0,,,,", "unchanged|0|"},
        {"time", "0,,,,", "1,,,,", "unsure||"},
        {"time", "8,,,,", "0,,,,", "suspect|-100|"},
        {"code_size", "8,,,,", "8,,,,", "unchanged|0|"},
        {"code_size", "8,,,,", "9,,,,", "regressed|12.5|"},
        {"time", "8,,,,", ",,,,fail", "failed||"},
        {"time", ",,,,fail", ",,,,fail", "failing||"},
        {"time", ",,,,fail", "8,,,,", "fixed||"},
        {"time", "8,,,,", ",,,,skip", "skipped||"},
        {"time", ",,,,fail", "", "removed||"},
        {"time", "8,,,,", "", "removed||"},
        {"time", "", "8,,,,", "added||"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(judge_rows(cases[i][0], cases[i][1], cases[i][2], ""), cases[i][3]);
}

Test(rule_nvbench, the_aggregate_and_the_threshold_can_be_chosen)
{
    expect_text(judge_rows("time", FIVE, "12,,,,", "--threshold 60"), "unchanged|50|25");
    expect_text(judge_rows("time", FIVE, "12,,,,", "--aggregate min"), "regressed|100|25");
}
