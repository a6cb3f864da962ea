/* Cells and tables as people type them. */
#include <stdlib.h>

#include "tests/support/tsv.h"

SUITE(csv_values);

Test(csv_values, durations_multipliers_and_deviations)
{
    static const char *const cases[][2] = {
        {"1m23.5s", "s|83.5|"},
        {"0m1,25s", "s|1.25|"},
        {"1 h 2 min 3 s", "s|3723|"},
        {"2s 500ms", "s|2.5|"},
        {"1:23.5", "s|83.5|"},
        {"1:40.0", "s|100|"},
        {"1:02:03", "s|3723|"},
        {"980k", "|980000|"},
        {"1.2M", "|1200000|"},
        {"4Ki", "|4096|"},
        {"1.5k ops/s", "ops/s|1500|"},
        {"12.3 \u00b1 0.4 ms", "s|0.0123|0.0004"},
        {"2 s +/- 250 ms", "s|2|0.25"},
        {"200+-5", "|200|5"},
        {"200 s (\u00b1 5%)", "s|200|10"},
        {"2.5x", "x|2.5|"},
        {"1.5 \u00b1 0.25M", "|1500000|250000"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("run.tsv", arena_printf(&scratch, "rev\tname\ttime\n1\ta\t%s\n", cases[i][0]));
        expect_text(columns_of("unit value stddev", "export run.tsv"), cases[i][1]);
    }
}

Test(csv_values, a_column_of_values_is_not_taken_for_a_label)
{
    static const char *const cases[][2] = {
        {"name,time,mem\na,1:23,5\n", "a|mem|5\na|time|83"},
        {"name,host,device\na,5.5,1.5\n", "a|device|1.5\na|host|5.5"},
        {"algo,time (s),mem\nquick,FAIL,1\n", "quick|mem|1\nquick|time|"},
        {"name,foo,bar\na,5,1\nb,6,OOM\n", "a|bar|1\na|foo|5\nb|bar|\nb|foo|6"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("run.csv", cases[i][0]);
        expect_text(columns_of("test metric value", "export run.csv"), cases[i][1]);
    }
}

Test(csv_values, what_has_no_sure_reading_is_refused)
{
    static const char *const cells[] = {"5m", "1:75", "23s1m", "12 \u00b1", "3 apples", "1 ms \u00b1 3 MB"};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        write_file("run.tsv", arena_printf(&scratch, "name\ttime\na\t%s\n", cells[i]));
        expect_refusal("benchtop export run.tsv", "run.tsv:2:3: expected a number in column \"time\"");
    }
}

Test(csv_values, decimal_numbers_are_read_as_strtod_reads_them)
{
    uint64_t seed = 7;
    struct texts lines = {0};
    *PUSH(&scratch, &lines) = "test,value";
    for (uint32_t i = 0; i < 2000; i++)
        *PUSH(&scratch, &lines) = arena_printf(&scratch, "a,%u.%0*u", random_below(&seed, 1U << i % 31),
                                               (int)(1 + i % 12), random_below(&seed, 1000000));
    write_file("run.csv", texts_join(&scratch, &lines, "\n"));
    const struct tsv tsv = tsv_parse(output_of("benchtop export run.csv --format tsv"));
    cr_assert_eq(tsv.rows.count, 2000);
    for (size_t i = 0; i < tsv.rows.count; i++)
        cr_expect_eq(tsv_number(&tsv, i, "value"), strtod(lines.items[i + 1] + 2, NULL), "%s",
                     lines.items[i + 1]);
}

Test(csv_values, markdown_and_drawn_tables)
{
    static const char *const files[] = {
        "| Benchmark | Time (ms) |\n|---|---:|\n| parse | 1.5 |\n| emit | 2.5 |\n",
        "# Results\n\nOn a laptop.\n\n**Name** | Time\n:-- | :-:\n`parse` | 1.5 ms\n**emit** | 2.5 "
        "ms\n\nLower is better.\n",
        "+-------+---------+\n| name  | time_ms |\n+-------+---------+\n| parse |     1.5 |\n| emit  |     "
        "2.5 |\n+-------+---------+\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_file("table.md", files[i]);
        expect_text(columns_of("test metric value", "export table.md"),
                    "emit|time|0.0025\nparse|time|0.0015");
    }
    write_file("table.md", "| name | time |\n|--|--|\n| a \\| b\\_c | 1 |\n");
    expect_text(output_of("benchtop list tests table.md --format csv | cut -d, -f2"), "test\na | b_c\n");
}

Test(csv_values, two_markdown_tables_are_not_pooled)
{
    write_file(
        "table.md",
        "## Linux\n| name | time |\n|--|--|\n| a | 1 |\n\n## BSD\n| name | time |\n|--|--|\n| a | 9 |\n");
    expect_refusal("benchtop export table.md", "table.md:8:1: a second table");
}

Test(csv_values, a_readme_among_results_is_no_result)
{
    output_of("mkdir runs && printf 'name,time\\na,1\\n' >runs/1.csv && printf "
              "'|name|time|\\n|-|-|\\n|a|2|\\n' >runs/2.md &&"
              "printf 'Last year:\\n\\n|name|time|\\n|-|-|\\n|a|7|\\n' >runs/README.md");
    expect_text(columns_of("order value", "export runs/"), "1|1\n2|2");
}

Test(csv_values, dates_as_scripts_write_them)
{
    write_file("run.csv", "rev,date,test,value\n1,2026-03-31_05-11-02,a,1\n"
                          "2,Tue Aug 16 2016 14:26:05 GMT+0200 (CEST),a,1\n");
    expect_text(columns_of("time", "export run.csv"), "2026-03-31T05:11:02Z\n2016-08-16T12:26:05Z");
}
