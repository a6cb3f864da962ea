/* JMH 1.38-SNAPSHOT wrote the files jmh.* in one run, and jmh-gc.* in another: in German, with -prof gc and a
 * warm-up fork. Its advice and percentiles are cut out. The texts in this file are typed. */
#include <math.h>

#include "tests/support/forms.h"

SUITE(jmh_forms);

#define HEADER "Benchmark Mode Cnt Score Error Units\n"
#define HEADINGS "# Threads: 1 thread\n# Benchmark mode: Average time, time/op\n# Benchmark: p.A.run\n"
#define CSV_HEADER \
    "\"Benchmark\",\"Mode\",\"Threads\",\"Samples\",\"Score\",\"Score Error (99.9%)\",\"Unit\"\n"

Test(jmh_forms, the_log_has_the_samples_of_the_json)
{
    expect_same_run("jmh.json", "jmh.log", 10, 0.01);
    expect_same_run("jmh-gc.json", "jmh-gc.log", 8, 0.5);
    expect_text(columns_of("test metric status", "export " FORMS "jmh.log --filter broken"),
                "org.demo.Sums.broken/mode=thrpt|throughput|fail");
}

/* A table's percentiles are of all calls, and JSON's samples are those of each iteration. */
Test(jmh_forms, a_table_is_unchanged_against_the_json)
{
    expect_same_run("jmh.json", "jmh.csv", 10, 30);
    expect_same_run("jmh.json", "jmh.text", 10, 30);
    expect_forms_agree("jmh.text", "jmh.csv", 10, 0.01);
    expect_forms_agree("jmh-gc.scsv", "jmh-gc.text", 8, 2);
}

Test(jmh_forms, the_margin_gives_back_the_deviation_that_the_log_states)
{
    const struct tsv table =
        tsv_parse(output_of("benchtop export " FORMS "jmh-gc.scsv --metric time --format tsv"));
    expect_text(tsv_row(&table, 0, "test statistic n"), "org.demo.Sums.fill/kind=a b/n=10/mode=avgt|mean|3");
    cr_expect_lt(fabs(tsv_number(&table, 0, "value") - 193.053e-9), 1e-12);
    cr_expect_lt(fabs(tsv_number(&table, 0, "stddev") - 227.896e-9), 1e-12);
    expect_text(columns_of("value", "export " FORMS "jmh-gc.text --metric gc_count"), "1\n0");
    expect_text(columns_of("n stddev", "export " FORMS "jmh.csv --metric time --filter spin"), "|");
}

Test(jmh_forms, signs_are_read_however_they_were_encoded)
{
    expect_text(
        exported_columns("test metric value n", HEADER
                         "A.a avgt 5 1.500 Â± 0.100 s/op\nA.a:Â·gc.alloc.rate.norm avgt 5 ? 10?? B/op\n"
                         "\nA.b thrpt 5 2,500 ? 0,100 ops/s\nA.c ss 3.000 s/op\n"),
        "A.a/mode=avgt|gc_alloc_rate_norm|0|5\nA.a/mode=avgt|time|1.5|5\n"
        "A.b/mode=thrpt|throughput|2.5|5\nA.c/mode=ss|time|3|");
}

Test(jmh_forms, old_headers_and_sbt_are_read)
{
    expect_text(exported_columns("test value n", "[info] Benchmark (n) Mode Samples Score Score error Units\n"
                                                 "[info] o.d.A.a 10 avgt 20 9.000 0.008 s/op\n"),
                "o.d.A.a/n=10/mode=avgt|9|20");
}

Test(jmh_forms, a_score_without_digits_is_no_value)
{
    write_file("r", HEADER "A.a avgt 5 ≈ 10⁻⁴ s/op\n");
    expect_refusal("benchtop export r", "r:2:1: left out a score that is too small");
    write_file(
        "r", HEADER
        "A.a sample 5 0.002 ± 0.001 s/op\nA.a:p0.50 sample ≈ 10⁻⁴ s/op\nA.a:gc.count sample 5 ≈ 0 counts\n");
    expect_text(columns_of("value", "export r --sort value"), "0\n0.002");
}

Test(jmh_forms, forks_are_joined_and_printed_text_is_passed_over)
{
    expect_text(exported_columns("test value",
                                 HEADINGS "# Fork: 1 of 2\nIteration   1: hello\n1.000 s/op\n" HEADINGS
                                          "# Fork: 2 of 2\nIteration   1: 2.000 s/op\n"),
                "p.A.run/mode=avgt|1\np.A.run/mode=avgt|2");
}

Test(jmh_forms, the_table_adds_what_the_log_lacks)
{
    expect_text(exported_columns("test metric value",
                                 HEADINGS "Iteration   1: 1.000 s/op\n\n" HEADER
                                          "A.run avgt 1.000 s/op\nA.run:cycles avgt 7.000 #/op\n"),
                "p.A.run/mode=avgt|cycles|7\np.A.run/mode=avgt|time|1");
}

Test(jmh_forms, damaged_results_are_reported_with_their_positions)
{
    write_file("r", HEADER "A.a avgt 5 1.500 ± 0.100 s/op\nA.b avgt 5 1.500 ± 0.100 ns/o\n");
    expect_part(shell("benchtop export r").err, "r:3:1: skipped a damaged");
    write_file("r", HEADINGS "Iteration   1: 1.000 s/op\nIteration   2: 1.0\n");
    expect_part(shell("benchtop export r").err, "r:5:1: skipped a damaged");
    write_file("r", CSV_HEADER "\"A.a\",\"avgt\",1,5,1.5\n");
    expect_refusal("benchtop export r", "r:2:1: this row has 5 fields");
}

static const char *verdicts_against_table(const char *rows)
{
    write_file("a.txt", HEADER "o.d.A.a avgt 1.000 s/op\n");
    write_file("b.csv", arena_printf(&scratch, "%s%s", CSV_HEADER, rows));
    return columns_of("verdict", "compare a.txt b.csv");
}

Test(jmh_forms, a_short_name_pairs_only_with_its_one_full_name)
{
    expect_text(verdicts_against_table("org.demo.A.a,avgt,1,1,1,NaN,s/op\n"), "unchanged");
    expect_no_part(verdicts_against_table("com.demo.A.a,avgt,1,1,1,NaN,s/op\n"), "unchanged");
    expect_no_part(
        verdicts_against_table("org.demo.A.a,avgt,1,1,1,NaN,s/op\norg.demo.A.a,avgt,4,1,1,NaN,s/op\n"),
        "unchanged");
}

Test(jmh_forms, packages_tell_apart_classes_of_one_name)
{
    write_file("a.txt", HEADER "x.A.a avgt 1.000 s/op\ny.A.a avgt 2.000 s/op\n");
    write_file("b.csv", CSV_HEADER "org.y.A.a,avgt,1,1,2,NaN,s/op\norg.x.A.a,avgt,1,1,1,NaN,s/op\n");
    expect_text(columns_of("verdict", "compare a.txt b.csv"), "unchanged\nunchanged");
}
