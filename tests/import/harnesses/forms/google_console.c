/* Google Benchmark 1.7.1 wrote google-1.7.*, with tabular counters, and 1.9.5 wrote google-1.9.*, with
 * repetitions. The texts in this file are typed. */
#include "tests/support/forms.h"

SUITE(google_console);

#define HEADER "Benchmark      Time      CPU   Iterations\n"

Test(google_console, times_and_counters_are_those_of_the_json)
{
    expect_same_run("google-1.7.json", "google-1.7.txt", 14, 0.2);
    expect_same_run("google-1.9.json", "google-1.9.txt", 14, 0.2);
    const char *columns = "order time test metric unit better status standing";
    expect_text(columns_of(columns, "export " FORMS "google-1.9.txt"),
                columns_of(columns, "export " FORMS "google-1.9.json"));
}

Test(google_console, aggregates_alone_are_a_summary)
{
    expect_text(exported_columns("test metric value statistic n stddev",
                                 HEADER "a<int, 2>_mean 5 s 4 s 9\na<int, 2>_median 6 s 3 s 9\n"
                                        "a<int, 2>_stddev 1 s 2 s 9\na<int, 2>_cv 20.00 % 50.00 % 9\n"),
                "a<int, 2>|cpu_time|3|median|9|2\na<int, 2>|real_time|6|median|9|1");
}

Test(google_console, old_versions_have_other_headers_and_rates)
{
    expect_text(exported_columns("time metric value", "Run on (8 X 1000 MHz CPU s)\n2016-09-07 23:49:36\n"
                                                      "Benchmark Time(ns) CPU(ns) Iterations\n"
                                                      "a/8   2   1   47  2kB/s  1k items/s\n"),
                "2016-09-07T23:49:36Z|bytes_per_second|2048\n2016-09-07T23:49:36Z|cpu_time|1e-09\n"
                "2016-09-07T23:49:36Z|items_per_second|1024\n2016-09-07T23:49:36Z|real_time|2e-09");
}

Test(google_console, benchmarks_that_share_a_name_are_not_pooled)
{
    write_file("r", HEADER "BenchmarkA 1 s 1 s 90\nBenchmarkA 9 s 9 s 10\n" HEADER
                           "BenchmarkA 8 s 8 s 10\nBenchmarkA 7 s 7 s 10\n");
    expect_text(columns_of("test value", "export r --metric real_time"),
                "BenchmarkA|1\nBenchmarkA #2|9\nBenchmarkA #3|8\nBenchmarkA #3|7");
}

Test(google_console, damaged_results_are_reported_with_their_positions)
{
    write_file("r", "Benchmark   Time   CPU   Iterations       hits\na   1 s   1 s   9\nb   1 s   1\n");
    const struct outcome outcome = shell("benchtop export r");
    expect_part(outcome.err, "r:2:1: left out this row's counters");
    expect_part(outcome.err, "r:3:1: skipped a damaged");
}

/* Version 1.8.3 began to write Ki and Mi. SetBytesProcessed() counted in powers of 1024 before that too. */
Test(google_console, bytes_are_in_powers_of_1024_with_and_without_the_mark)
{
    static const char *const expected =
        "bytes_per_second|2048\ncpu_time|1\nitems_per_second|2000\nreal_time|1";
    expect_text(
        exported_columns("metric value", HEADER "a 1 s 1 s 9 bytes_per_second=2k/s items_per_second=2k/s\n"),
        expected);
    expect_text(
        exported_columns("metric value", HEADER "a 1 s 1 s 9 bytes_per_second=2Ki/s items_per_second=2k/s\n"),
        expected);
}
