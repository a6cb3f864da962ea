/* Verdicts worked out by hand from LNT's rule. `make conformance` has LNT's own answers. */
#include "tests/support/tsv.h"

SUITE(rule_lnt);

static void write_report(int order, const char *fields)
{
    write_file(
        arena_printf(&scratch, "%d.json", order),
        arena_printf(
            &scratch,
            "{\"machine\": {\"name\": \"m\"}, \"run\": {\"llvm_project_revision\": %d}, \"tests\": [%s%s%s]}",
            order, *fields ? "{\"name\": \"t\", " : "", fields, *fields ? "}" : ""));
}

#define TIME "\"execution_time\": "

Test(rule_lnt, each_case_gets_its_verdict_and_values)
{
    static const char *const cases[][3] = {
        {TIME "10", TIME "12.5", "regressed|10|12.5|25"},
        {TIME "10", TIME "7.5", "improved|10|7.5|-25"},
        {TIME "128", TIME "129", "unchanged|128|129|0.78125"},
        {TIME "0.0009765625", TIME "0.001953125", "unchanged|0.0009765625|0.001953125|100"},
        {TIME "[4, 8, 16]", TIME "[10, 10.25]", "regressed|8|10|25"},
        {TIME "8", TIME "[10, 20]", "unchanged|8|10|25"},
        {"\"score\": [8, 16]", "\"score\": [3.75, 4]", "regressed|8|4|-50"},
        {TIME "8, \"hash\": \"a\"", TIME "16, \"hash\": \"a\"", "unchanged|8|16|100"},
        {"\"compile_time\": 8, \"hash\": \"a\"", "\"compile_time\": 16, \"hash\": \"a\"",
         "regressed|8|16|100"},
        {TIME "8", TIME "0", "suspect|8|0|-100"},
        {TIME "0", TIME "0", "unchanged|0|0|0"},
        {TIME "8", "", "removed|8||"},
        {"", TIME "8", "added||8|"},
        {TIME "8", TIME "8, \"execution_status\": 1", "failed|8|8|"},
        {TIME "8, \"execution_status\": 1", TIME "8", "fixed|8|8|"},
        {TIME "8, \"execution_status\": 1", TIME "8, \"execution_status\": 1", "failing|8|8|"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_report(1, cases[i][0]);
        write_report(2, cases[i][1]);
        expect_text(columns_of("verdict reference current change_pct", "report --rule lnt 1.json 2.json"),
                    cases[i][2]);
    }
}

Test(rule_lnt, the_aggregate_and_the_threshold_can_be_chosen)
{
    write_report(1, TIME "100");
    write_report(2, TIME "[200, 201, 205]");
    expect_text(columns_of("current", "report --rule lnt . --aggregate max"), "205");
    expect_text(columns_of("current", "report --rule lnt . --aggregate mean"), "202");
    expect_text(columns_of("current", "report --rule lnt . --aggregate median"), "201");
    expect_text(columns_of("verdict", "report --rule lnt . --threshold 150%"), "unchanged");
}

Test(rule_lnt, units_are_converted_and_other_dimensions_do_not_compare)
{
    write_file("a.csv", "order,test,metric,value,unit\n1,a,m,500,ms\n2,a,m,1,s\n1,b,m,4,ms\n2,b,m,4,MB\n");
    expect_text(columns_of("test verdict change_pct", "report --rule lnt a.csv"),
                "a|regressed|100\nb|incomparable|");
}

Test(rule_lnt, an_unknown_direction_is_a_change_until_it_is_stated)
{
    write_file("a.csv", "order,test,frobs\n1,a,8\n2,a,6\n");
    expect_text(columns_of("verdict", "report --rule lnt a.csv"), "changed");
    expect_part(shell("benchtop report --rule lnt a.csv").err, "--better frobs=lower");
    expect_text(columns_of("verdict", "report --rule lnt a.csv --better frobs=higher"), "regressed");
}

Test(rule_lnt, the_geomean_covers_only_usable_pairs_and_says_so)
{
    write_file("a.csv", "order,test,time\n1,a,10\n2,a,20\n1,b,10\n2,b,80\n1,c,5\n2,c,0\n1,d,-2\n2,d,4\n");
    expect_part(output_of("benchtop report --rule lnt a.csv"), "time 4.0x (2 of 4 tests)");
}
