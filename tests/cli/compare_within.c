/* `compare --last` and `compare --by`, on made-up results. */
#include "tests/support/tsv.h"

static void set_up(void)
{
    scratch_open();
    write_file("a.csv",
               "order,test,time\n1,a,1\n1,b,1\n2,a,10\n2,b,8\n3,a,20\n3,b,4\n4,a,40\n4,b,8\n4,c,5\n");
    write_file("go.txt", "BenchmarkSum/n=100/kind=x 1 800 ns/op\nBenchmarkSum/n=20/kind=x 1 200 ns/op\n"
                         "BenchmarkSum/n=20/kind=y 1 50 ns/op\nBenchmarkOther 1 1 ns/op\n");
}

TestSuite(compare_within, .init = set_up, .fini = scratch_close, .timeout = TEST_TIMEOUT_SECONDS);

Test(compare_within, the_last_orders_stand_against_the_oldest_of_them)
{
    expect_text(
        columns_of("order against test verdict reference current", "compare --last 3 --rule lnt a.csv"),
        "3|2|a|regressed|10|20\n3|2|b|improved|8|4\n"
        "4|2|a|regressed|10|40\n4|2|b|unchanged|8|8\n4|2|c|added||5");
    const char *text = output_of("benchtop compare --last 3 --rule lnt a.csv >out && tr -s ' ' <out");
    expect_part(text, "Metric: time\nTest 2 3 Change 4 Change\na 10 20 ▲ +100% 40 ▲ 4.0x\n");
    expect_part(text, "\ngeomean 0% +100%\n"); /* of 2 and 1/2, and of 4 and 1 */
    expect_text(columns_of("order against", "compare --last 9 --order 2 --filter a a.csv"), "2|1");
}

Test(compare_within, excluded_orders_and_muted_tests_are_passed_over)
{
    output_of(
        "benchtop import a.csv && benchtop set exclude true --order 3 && benchtop set mute true --test b");
    expect_text(columns_of("order against", "compare --last 2 --filter a"), "4|2");
    expect_no_part(output_of("benchtop compare --last 2"), "\nb ");
    expect_part(output_of("benchtop compare --last 2 --all | grep geomean"), " 4.0x");
}

Test(compare_within, a_cell_has_the_verdict_and_the_columns_of_the_report)
{
    const char *columns = "test metric verdict change_pct noise_pct why";
    output_of("benchtop import \"$SAMPLES\"/nightly/gcc-O2");
    const char *cells =
        columns_of(columns, "compare --last 12 --order 39cf164 --metric execution_time --sort test");
    const struct tsv report = tsv_parse(output_of(
        "benchtop report --current 013b8dc --previous d45eb21 --metric execution_time --format tsv"));
    size_t compared = 0;
    for (size_t i = 0; i < report.rows.count; i++)
        if (text_equal(tsv_text(&report, i, "against"), "previous") && ++compared)
            expect_part(cells, tsv_row(&report, i, columns));
    cr_expect_geq(compared, 10);
    expect_text(output_of("benchtop compare --last 2 --format csv | sed -n 1p"),
                output_of("benchtop report --format csv | sed -n 1p"));
}

Test(compare_within, a_parameter_pairs_the_tests_that_differ_only_in_it)
{
    expect_text(columns_of("order against test verdict change_pct", "compare --by n go.txt --rule lnt"),
                "n=100|n=20|BenchmarkSum/kind=x|regressed|300\nn=100|n=20|BenchmarkSum/kind=y|removed|");
    expect_text(columns_of("order test change_pct", "compare --by K go.txt --filter n=20"),
                "kind=y|BenchmarkSum/n=20|-75");
}

Test(compare_within, a_flag_pairs_with_its_absence)
{
    const struct tsv tsv =
        tsv_parse(output_of("benchtop compare --by emulate \"$SAMPLES\"/sycl --format tsv"));
    cr_assert_eq(tsv.rows.count, 6);
    for (size_t i = 0; i < tsv.rows.count; i++) {
        expect_text(tsv_row(&tsv, i, "order against"), "emulate=1|emulate=0");
        expect_no_part(tsv_text(&tsv, i, "test"), "emulate");
        cr_expect_gt(tsv_number(&tsv, i, "change_pct"), 0);
    }
}

Test(compare_within, a_value_is_told_from_an_equal_one_of_another_parameter)
{
    struct texts results = {0};
    for (int a = 1; a <= 2; a++)
        for (int b = 1; b <= 2; b++)
            *PUSH(&scratch, &results) = arena_printf(
                &scratch,
                "{\"command\": \"sum %d %d\", \"mean\": %d, \"times\": [%d], \"exit_codes\": [0], "
                "\"parameters\": {\"a\": \"%d\", \"b\": \"%d\"}}",
                a, b, 10 * a + b, 10 * a + b, a, b);
    write_file("h.json", arena_printf(&scratch, "{\"results\": [%s]}", texts_join(&scratch, &results, ",")));
    expect_text(columns_of("test reference current", "compare --by a h.json"),
                "sum * 1|11|21\nsum * 2|12|22");
    expect_text(columns_of("test reference current", "compare --by b h.json"),
                "sum 1 *|11|12\nsum 2 *|21|22");
}

Test(compare_within, what_goes_along_with_a_compiler_does_not_part_its_rows)
{
    write_file("ci.txt", "Build / linux (12.0, ubuntu22.04, amd64, gcc, 12, g++) / Test gcc12\n"
                         "sccache hits: 3 | misses: 1 | hit rate: 75.00%\n"
                         "Build / linux (12.0, ubuntu22.04, amd64, llvm, 12, clang++) / Test llvm12\n"
                         "sccache hits: 1 | misses: 1 | hit rate: 50.00%\n");
    expect_text(columns_of("order reference current", "compare --by compiler --metric hit_rate ci.txt"),
                "compiler=llvm|75|50");
}

Test(compare_within, what_makes_no_table_is_refused_with_the_reason)
{
    expect_refusal("benchtop compare --by size go.txt", "a parameter \"size\", but in kind, n");
    expect_refusal("benchtop compare --by size a.csv", "default@4: its tests do not differ");
    expect_refusal("benchtop compare --last 3 go.txt", "no order before");
    expect_refusal("benchtop compare --last 1 a.csv", "from 2 to 200");
    expect_refusal("benchtop compare --last 2 --by n a.csv", "choose one");
    expect_refusal("benchtop compare --last 2 --fail-on regressed a.csv", "--fail-on does not go");
    expect_refusal("benchtop compare a.csv go.txt --order 2", "@ORDER");
}

Test(compare_within, a_change_beyond_minus_100_percent_is_the_largest_as_in_a_report)
{
    write_file("sign.csv", "order,test,code_size\n1,halved,10\n1,negated,1\n2,halved,5\n2,negated,-5\n");
    expect_text(columns_of("test change_pct", "report sign.csv"), "negated|-600\nhalved|-50");
    expect_text(columns_of("test change_pct", "compare --last 2 sign.csv"), "negated|-600\nhalved|-50");
}
