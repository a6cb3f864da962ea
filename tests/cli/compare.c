/* `compare`, on made-up results. */
#include <string.h>

#include "tests/support/tsv.h"

static void set_up(void)
{
    scratch_open();
    write_file("old.csv", "machine,order,test,time\nlaptop,9,a,8\nlaptop,9,b,4\n");
    write_file("new.csv", "machine,order,test,time\nserver,2,a,12\nserver,2,b,4\n");
    write_file("next.csv", "test,time\na,8\nb,2\nc,1\n");
}

TestSuite(compare, .init = set_up, .fini = scratch_close, .timeout = TEST_TIMEOUT_SECONDS);

Test(compare, columns_are_held_against_the_first_whatever_they_carry)
{
    expect_text(
        columns_of("order against test verdict reference current",
                   "compare --rule lnt old.csv new.csv next.csv"),
        "new.csv|old.csv|a|regressed|8|12\nnew.csv|old.csv|b|unchanged|4|4\n"
        "next.csv|old.csv|b|improved|4|2\nnext.csv|old.csv|c|added||1\nnext.csv|old.csv|a|unchanged|8|8");
    expect_part(output_of("benchtop compare --rule lnt old.csv new.csv"),
                "also changed  machine laptop → server  order 9 → 2");
}

Test(compare, people_get_three_columns_side_by_side)
{
    const char *text = output_of("benchtop compare --rule lnt old.csv new.csv next.csv");
    expect_part(text, "A: old.csv  B: new.csv  C: next.csv");
    expect_part(text, "Metric: time\nTest  A   B    B vs A  C    C vs A");
    expect_part(text, "a     8  12  ▲   +50%  8        0%");
    expect_part(text, "b     4   4        0%  2  ▼   -50%");
}

Test(compare, two_files_open_as_a_comparison_unless_one_is_a_history)
{
    expect_text(output_of("benchtop old.csv new.csv"), output_of("benchtop compare old.csv new.csv"));
    expect_text(columns_of("against verdict", "old.csv - --rule lnt --filter a <new.csv"),
                "old.csv|regressed");
    write_file("two.csv", "machine,order,test,time\nlaptop,7,a,1\nlaptop,8,a,2\n");
    expect_text(columns_of("order against", "two.csv old.csv --filter a"), "9|previous\n9|baseline");
}

Test(compare, groups_and_folders_are_repeats)
{
    output_of("mkdir d && cp new.csv next.csv d");
    expect_text(columns_of("n_reference n_current", "compare old.csv vs new.csv next.csv --filter a"), "1|2");
    expect_text(columns_of("n_reference n_current", "compare d old.csv --filter a"), "2|1");
    expect_refusal("benchtop compare old.csv vs", "both sides");
    expect_refusal("benchtop compare old.csv", "two or more");
    expect_refusal("benchtop compare old.csv missing.csv", "missing.csv: No such file");
}

Test(compare, a_file_is_unchanged_against_itself)
{
    expect_text(columns_of("verdict", "compare --rule lnt old.csv old.csv --fail-on regressed"),
                "unchanged\nunchanged");
    cr_expect_eq(shell("benchtop compare --rule lnt old.csv next.csv new.csv --fail-on regressed").status, 1);
}

Test(compare, machines_pair_by_name_and_then_by_position)
{
    write_file("1.csv", "machine,test,time\nx,t,1\ny,t,2\nz,t,3\n");
    write_file("2.csv", "machine,test,time\nq,t,10\nx,t,20\n");
    expect_text(columns_of("machine reference current", "compare 1.csv 2.csv"), "x|1|20\ny|2|10");
    expect_part(shell("benchtop compare 1.csv 2.csv").err, "1.csv: left out z");
    expect_part(shell("benchtop compare 1.csv 2.csv").err, "q is held against y, by its position");
}

Test(compare, a_selector_takes_an_order_from_the_cache)
{
    output_of("benchtop --db c.db import old.csv new.csv && cp c.db before.db && cp next.csv me@home.csv");
    expect_text(columns_of("reference current", "--db c.db compare @9 me@home.csv --filter b"), "4|2");
    expect_text(columns_of("reference current", "--db c.db compare laptop@9 server@2 --filter a"), "8|12");
    expect_refusal("benchtop --db c.db compare laptop@2 next.csv", "laptop has no order");
    expect_refusal("benchtop --db c.db compare desk@2 next.csv", "no machine desk");
    output_of("cmp c.db before.db");
}

Test(compare, two_folders_and_groups_need_no_command)
{
    output_of("mkdir base pr && cp old.csv base && cp new.csv pr");
    expect_text(columns_of("order against verdict", "base/ pr/ --rule lnt --filter a --against previous"),
                "pr/|base/|regressed");
    expect_text(columns_of("n_reference n_current", "old.csv old.csv vs new.csv --filter a"), "2|1");
}

Test(compare, selectors_give_what_the_report_gives)
{
    write_file("runs.csv", "order,run,test,time\n1,1,a,5\n1,2,a,5\n1,3,a,9\n2,1,a,6\n");
    write_file("s.yaml", "format_version: '2'\nname: mine\nmetrics:\n- name: lag\n  unit: ms\n- name: "
                         "lag2\n- name: code_size\n");
    write_file("1.txt", "a.lag 2\na.lag2 1\na.code_size 0\n");
    write_file("2.txt", "a.lag 4\na.lag2 1\na.code_size 50\n");
    output_of("benchtop --db a.db import runs.csv && benchtop --db b.db import s.yaml 1.txt 2.txt");
    const char *columns = "metric verdict reference current n_reference";
    expect_text(columns_of(columns, "--db a.db compare --rule lnt @1 @2"), "time|regressed|5|6|3");
    expect_text(columns_of(columns, "--db b.db compare --rule lnt @1 @2"),
                "lag|regressed|0.002|0.004|1\nlag2|unchanged|1|1|1\ncode_size|unchanged|0|50|1");
}

Test(compare, a_selector_that_several_machines_have_pairs_only_by_name)
{
    output_of("benchtop import old.csv && benchtop import new.csv --order 9");
    expect_refusal("benchtop compare @9 next.csv", "say MACHINE@ORDER");
    expect_text(columns_of("machine reference", "compare @9 new.csv --filter a"), "server|12");
    expect_text(columns_of("reference", "compare @9 next.csv --filter a --machine lap"), "8");
}

Test(compare, each_column_has_its_own_machines_settings)
{
    output_of("benchtop set unit s --metric time --machine laptop && benchtop set unit min --metric time "
              "--machine server");
    expect_text(columns_of("reference current", "compare old.csv new.csv --filter b"), "4|240");
}

Test(compare, a_column_with_other_tests_is_pointed_out_and_fails_a_gate)
{
    write_file("z.csv", "test,time\nz,1\n");
    const struct outcome outcome = shell("benchtop compare old.csv old.csv z.csv --fail-on regressed");
    cr_expect_eq(outcome.status, 2);
    expect_part(outcome.err, "old.csv and z.csv have no test of the same name");
}

Test(compare, a_micro_benchmark_and_its_export_are_not_held_to_lnts_floor)
{
    write_file("1.txt", "BenchmarkA 1 100 ns/op\n");
    write_file("2.txt", "BenchmarkA 1 200 ns/op\n");
    output_of("benchtop export 1.txt -o 1.csv && benchtop export 2.txt -o 2.csv");
    expect_text(columns_of("verdict", "compare --rule lnt 1.txt 2.txt 2.csv"), "regressed\nregressed");
    expect_text(columns_of("verdict", "compare --rule lnt 1.csv 2.csv"), "regressed");
}

Test(compare, what_is_skipped_on_both_sides_is_folded_away)
{
    write_file("s.csv", "order,test,time\n1,always,skip\n2,always,skip\n1,newly,1\n2,newly,skip\n");
    const char *text = output_of("benchtop report s.csv");
    expect_part(text, "2 skipped");
    expect_part(text, "newly");
    expect_no_part(text, "always");
}

Test(compare, regressions_lead_and_minor_rows_count_only_on_request)
{
    write_file("s.csv",
               "order,test,metric,value,unit,standing\n1,t,size,1,B,\n2,t,size,9,B,\n1,t,time,4,s,headline\n"
               "2,t,time,2,s,headline\n1,t,rate,9,ops/s,minor\n2,t,rate,1,ops/s,minor\n");
    expect_text(columns_of("metric verdict standing", "report --rule lnt s.csv"),
                "size|regressed|\nrate|regressed|minor\ntime|improved|headline");
    const char *text = output_of("benchtop report --rule lnt s.csv");
    expect_part(text, "▲ 1 regressed  ▼ 1 improved  1 in secondary metrics (1 worse)");
    expect_no_part(text, "rate");
    expect_part(output_of("benchtop report --rule lnt s.csv --all"), "rate");
    cr_expect_eq(shell("benchtop report --rule lnt s.csv --fail-on regressed --metric rate").status, 1);
}

Test(compare, a_time_leads_if_no_metric_is_the_headline)
{
    write_file("s.csv", "order,test,max_rss,time\n1,t,900,4\n2,t,990,5\n");
    expect_part(output_of("benchtop report s.csv"), "geomean  time +25%");
    const char *text = output_of("benchtop history t s.csv");
    cr_expect_lt(strstr(text, "time"), strstr(text, "max_rss"), "%s", text);
}
