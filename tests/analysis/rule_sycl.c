/* Made-up histories, with verdicts worked out from compare.py's formulas. */
#include "tests/support/tsv.h"

SUITE(rule_sycl);

/* The values, one for each order, are a space apart. */
static void write_history(const char *metric, const char *values)
{
    output_of("n=0; { echo order,test,%s; for v in %s; do n=$((n + 1)); echo $n,a,$v; done; } >h.csv", metric,
              values);
}

/* The verdict and reference of the first row, which is of the comparison that --against puts first. */
static const char *first_verdict(const char *options)
{
    const struct tsv tsv = tsv_parse(output_of("benchtop report h.csv --format tsv %s", options));
    return tsv_row(&tsv, 0, "verdict reference");
}

Test(rule_sycl, the_median_of_the_earlier_runs_stands_in_for_previous)
{
    static const char *const cases[][3] = {
        {"time", "100 90 200 105.4", "unchanged|100"},
        {"time", "100 90 200 105.6", "regressed|100"},
        {"time", "100 90 200 94.6", "unchanged|100"},
        {"time", "100 90 200 94.4", "improved|100"},
        {"score", "100 100 94.9", "unchanged|100"}, /* 1 - 100/94.9 = -0.0537 */
        {"score", "100 100 94.7", "regressed|100"},
        {"score", "100 100 105.7", "unchanged|100"},
        {"score", "100 100 106", "improved|100"},
        {"frobs", "100 110", "changed|100"},
        {"time", "4 0", "suspect|4"},
        {"time", "0 0", "unchanged|0"},
        {"time", "0 3", "regressed|0"},
        {"time", "-10 -5", "regressed|-10"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_history(cases[i][0], cases[i][1]);
        expect_text(first_verdict("--rule sycl --against previous"), cases[i][2]);
    }
}

Test(rule_sycl, the_moving_average_starts_from_the_oldest_value)
{
    write_history("time", "100 200 300 143");
    const struct tsv tsv = tsv_parse(output_of("benchtop report h.csv --rule sycl-ewma --format tsv"));
    expect_near(tsv_number(&tsv, 0, "reference"), 142.75); /* 100, 115, 142.75 */
    expect_text(tsv_text(&tsv, 0, "verdict"), "unchanged");
}

Test(rule_sycl, any_other_reference_counts_by_its_own_value)
{
    write_history("time", "50 80 100 100 100 100");
    expect_text(first_verdict("--rule sycl --against previous"), "unchanged|100");
    expect_text(first_verdict("--rule sycl --against baseline"), "regressed|50");
    expect_text(first_verdict("--rule sycl --against previous --previous 2"), "regressed|80");
    expect_text(first_verdict("--rule sycl --against previous --current 3"), "regressed|65");
    expect_text(first_verdict("--rule sycl --against previous --current 3 --threshold 60%"), "unchanged|65");
}

Test(rule_sycl, failures_and_gaps_have_their_own_verdicts)
{
    write_file("h.csv", "order,test,time,status\n"
                        "1,back,10,pass\n3,back,20,pass\n2,gone,1,pass\n3,new,1,pass\n"
                        "2,broke,1,pass\n3,broke,,fail\n2,mended,,fail\n3,mended,1,pass\n"
                        "2,sick,,fail\n3,sick,,fail\n");
    expect_part(columns_of("test verdict", "report h.csv --rule sycl --against previous"),
                "broke|failed\nback|regressed\nmended|fixed\nsick|failing\ngone|removed\nnew|added\n");
}
