/* Figures that a harness writes without having measured them, and results that share a line. */
#include "tests/support/tsv.h"

SUITE(unknown_figures);

#define CASES "$TESTS/cases/harnesses/"

static const char *exported_memory_peaks(const char *a, const char *b, const char *c)
{
    write_file("r.json",
               arena_printf(&scratch,
                            "{\"results\": [{\"command\": \"a\", \"mean\": 1, \"memory_usage_byte\": [%s]},"
                            "{\"command\": \"b\", \"mean\": 1, \"memory_usage_byte\": [%s]},"
                            "{\"command\": \"c\", \"mean\": 1, \"memory_usage_byte\": [%s]}]}",
                            a, b, c));
    return columns_of("test value", "export r.json --metric memory_usage");
}

Test(unknown_figures, a_hyperfine_peak_that_repeats_an_earlier_one_is_left_out)
{
    expect_text(columns_of("test verdict", "compare " CASES "hyperfine-memory-a.json " CASES
                                           "hyperfine-memory-b.json --metric memory_usage"),
                "big|regressed");
    expect_text(exported_memory_peaks("5, 5", "5, 9", "9, 9"), "a|5\na|5\nb|9");
}

Test(unknown_figures, hyperfine_peaks_that_fall_were_measured_alone)
{
    expect_text(exported_memory_peaks("5", "5", "3"), "a|5\nb|5\nc|3");
}

Test(unknown_figures, catch2_without_analysis_has_no_deviation)
{
    expect_text(columns_of("n stddev", "export " CASES "catch2-no-analysis-a.xml"), "20|");
    expect_text(
        columns_of("verdict", "compare " CASES "catch2-no-analysis-a.xml " CASES "catch2-no-analysis-b.xml"),
        "unsure");
    write_file("r.xml", "<Catch><BenchmarkResults name='x' samples='9'><mean value='1' ci='0.95'/>"
                        "<standardDeviation value='0' ci='0.95'/></BenchmarkResults></Catch>");
    expect_text(columns_of("stddev", "export r.xml"), "0");
}

Test(unknown_figures, go_results_on_one_line_are_all_read)
{
    expect_text(columns_of("test value", "export --metric time " CASES "go-joined-lines.txt"),
                "example.org/ring.BenchmarkPeek-4|3e-08\nexample.org/ring.BenchmarkPop-4|8e-08\n"
                "example.org/ring.BenchmarkPush-4|1.2e-07");
    write_file("r", "BenchmarkA 1 1 sec/opBenchmarkB/BenchmarkX 1 2 sec/op BenchmarkC 1 3 sec/op\n"
                    "BenchmarkD \t 1 4,5 ns/opBenchmarkE 1 5 sec/op\n");
    expect_text(columns_of("test value", "export r"),
                "BenchmarkA|1\nBenchmarkB/BenchmarkX|2\nBenchmarkC|3\nBenchmarkE|5");
    expect_part(shell("benchtop export r").err, "r:2:1: skipped 1 damaged");
}

Test(unknown_figures, jmhs_fastest_and_slowest_call_are_no_metrics)
{
    write_file("r", "[{\"benchmark\": \"a\", \"primaryMetric\": {\"score\": 2, \"scoreUnit\": \"s/op\"},"
                    "\"secondaryMetrics\": {\"p0.00\": {\"score\": 1, \"scoreUnit\": \"s/op\"},"
                    "\"p0.99\": {\"score\": 3, \"scoreUnit\": \"s/op\"},"
                    "\"get·p1.00\": {\"score\": 4, \"scoreUnit\": \"s/op\"}}}]");
    expect_text(columns_of("metric value", "export r"), "p0_99|3\ntime|2");
}

Test(unknown_figures, a_row_that_sums_up_googles_csv_is_no_test)
{
    static const char *const cases[][2] = {
        {"Total,40,10,10,,,,,,\n", "a\nb"},
        {"\"Average\",,5,5,ns,,,,,\n", "a\nb"},
        {"Total,40,10,10,ns,,,,,\nAverage,20,5,5,ns,,,,,\nGeomean,17,4,4,ns,,,,,\n", "a\nb"},
        {"\"sum\",40,10,10,ns,,,,,\n", "a\nb\nsum"},
        {"sum,40,5,5,ns,,,,,\n", "a\nb\nsum"},
        {"sum,,,,,,,,true,boom\n", "a\nb\nsum"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file(
            "r",
            arena_printf(&scratch,
                         "name,iterations,real_time,cpu_time,time_unit,bytes_per_second,items_per_second,"
                         "label,error_occurred,error_message\n\"a\",10,2,2,ns,,,,,\n\"b\",30,8,8,ns,,,,,\n%s",
                         cases[i][0]));
        expect_text(columns_of("test", "export r --metric real_time"), cases[i][1]);
    }
}
