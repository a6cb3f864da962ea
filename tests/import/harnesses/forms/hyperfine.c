/* hyperfine 1.20.0 wrote the files hyperfine.* in one run. The texts in this file are typed. */
#include "tests/support/forms.h"

SUITE(hyperfine_forms);

#define HEADER "| Command | Mean [s] | Min [s] | Max [s] | Relative |\n|:---|---:|---:|---:|---:|\n"

Test(hyperfine_forms, every_form_is_unchanged_against_the_json)
{
    expect_same_run("hyperfine.json", "hyperfine.csv", 12, 1e-6);
    expect_same_run("hyperfine.json", "hyperfine.txt", 12, 10);
    expect_same_run("hyperfine.json", "hyperfine.md", 4, 0.5);
    expect_forms_agree("hyperfine.csv", "hyperfine.md", 4, 0.5);
}

Test(hyperfine_forms, a_mean_is_compared_with_the_mean_of_the_samples)
{
    write_file("a.json", "{\"results\":[{\"command\":\"a\",\"mean\":2,\"times\":[1,1,1,1,6]}]}");
    write_file("b.md", HEADER "| `a` | 2.000 ± 2.236 | 1 | 6 | 1.00 |\n");
    static const char *const commands[] = {"compare a.json b.md", "compare b.md a.json",
                                           "compare a.json b.md --rule sycl",
                                           "compare b.md a.json --rule sycl"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        expect_text(columns_of("verdict reference current", commands[i]), "unchanged|2|2");
    expect_text(columns_of("reference current", "compare a.json b.md --aggregate max"), "6|2");
}

Test(hyperfine_forms, the_means_of_several_runs_keep_their_median)
{
    write_file("a.json", "{\"results\":[{\"command\":\"a\",\"mean\":2,\"times\":[1,1,1,1,6]}]}");
    write_file("1.md", HEADER "| `a` | 1.9 | 1 | 6 | 1.00 |\n");
    write_file("2.md", HEADER "| `a` | 2.0 | 1 | 6 | 1.00 |\n");
    write_file("3.md", HEADER "| `a` | 9.0 | 1 | 6 | 1.00 |\n");
    output_of(
        "benchtop import --db c.db --order 1 1.md 2.md 3.md && benchtop import --db c.db --order 2 a.json"
        " && benchtop import --db c.db --order 3 2.md");
    expect_text(columns_of("reference current", "compare --db c.db @1 @2"), "2|2");
    expect_text(columns_of("reference current", "compare --db c.db @1 @3"), "2|2");
}

Test(hyperfine_forms, the_mean_and_deviation_are_a_summary)
{
    expect_text(
        columns_of("value statistic n stddev", "export " FORMS "hyperfine.csv --metric time --filter 0.01"),
        "0.01633563623|mean||0.004091641531699014");
    expect_text(exported_columns("test value stddev",
                                 HEADER "| `a \\| b (n = 1)` | 2.000 ± 0.500 | 1 | 3 | 1.00 |\n"
                                        "| `c` | 4.000 | 4.000 | 4.000 | 2.00 |\n"),
                "a | b (n = 1)|2|0.5\nc|4|");
}

Test(hyperfine_forms, the_console_has_counts_and_failures)
{
    write_file("r", "Benchmark #1: a\n  Time (mean ± σ): 2.0 s ± 0.5 s [User: 1.0 s, System: 0.5 s]\n"
                    "  Range (min … max): 1.0 s … 3.0 s 10 runs\n\n"
                    "Benchmark #2: b\nError: Command terminated with non-zero exit code: 1.\n");
    expect_text(columns_of("test status value n stddev", "export r --metric time"),
                "a|pass|2|10|0.5\nb|fail|||");
}

Test(hyperfine_forms, the_single_commands_of_two_tables_pair)
{
    write_file("a.md", HEADER "| `./old` | 2.000 ± 0.100 | 1 | 3 | 1.00 |\n");
    write_file("b.md", HEADER "| `./new` | 2.000 ± 0.100 | 1 | 3 | 1.00 |\n");
    expect_text(columns_of("verdict", "compare a.md b.md"), "unchanged");
}

Test(hyperfine_forms, damaged_results_are_reported_with_their_positions)
{
    write_file("r", HEADER "| `a` | 2.000 | 2 | 2 | 1.00 |\n| `b` | 2.0\n");
    expect_part(shell("benchtop export r").err, "r:4:1: skipped a row");
    write_file("r", "command,mean,stddev,median,user,system,min,max\na,1,0,1,1,0,1,1\nb,x,0,1,1,0,1,1\n");
    expect_refusal("benchtop export r", "r:3:3: expected a number");
}

Test(hyperfine_forms, the_csv_may_come_from_a_spreadsheet)
{
    expect_text(exported_columns("metric value",
                                 "command;mean;stddev;median;user;system;min;max;\na;1,5;0;1;1;0,5;1;1;\n"),
                "system|0.5\ntime|1.5\nuser|1");
}

Test(hyperfine_forms, with_a_column_of_commits_the_csv_is_an_ordinary_table)
{
    write_file("r", "command,mean,stddev,median,user,system,min,max,commit\na,1,0,1,1,0,1,1,7\n");
    expect_text(columns_of("order format", "list runs r"), "7|csv");
}

Test(hyperfine_forms, a_row_of_totals_is_no_test)
{
#define ROWS "command,mean,stddev,median,user,system,min,max\na,1,0,1,1,0,1,1\nb,2,0,2,2,0,2,2\n"
    static const char *const files[] = {ROWS "Total,3,0,3,3,0,3,3\n", ROWS "Total,3\n",
                                        ROWS "Average,1.5,,,,,,\n",
                                        HEADER "| `a` | 1 | 1 | 1 | 1 |\n| `b` | 2 | 2 | 2 | 2 |\n"
                                               "| **Total** | 3 | 3 | 3 | |\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_file("r", files[i]);
        expect_part(shell("benchtop export r").err, "skipped a row that sums up");
        expect_text(columns_of("test", "export r --metric time"), "a\nb");
    }
    write_file("r", ROWS "sum,7,0,7,7,0,7,7\n");
    expect_text(columns_of("test", "export r --metric time"), "a\nb\nsum");
}
