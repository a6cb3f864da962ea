/* All data here is made up. */
#include "tests/support/tsv.h"

SUITE(go);

Test(go, each_unit_is_a_metric)
{
    write_file("r",
               "goos: linux\n"
               "BenchmarkA-8 \t 10\t 2000 ns/op\t 3 MB/s\t 16 B/op\t 1 allocs/op\t 7 hits/op\t 5 p99-ms\n"
               "Unit hits/op better=higher assume=exact\n");
    expect_text(columns_of("metric unit better exact standing value", "export r"),
                "allocated_bytes|B|lower|true||16\n"
                "allocations|allocs/op|lower|true||1\n"
                "hits_per_op|hits/op|higher|true||7\n"
                "p99_ms|s|lower|false||0.005\n"
                "throughput|B/s|higher|false|minor|3000000\n"
                "time|s|lower|false|headline|2e-06");
    expect_part(columns_of("scope key value", "list parameters r"), "machine|goos|linux");
}

Test(go, the_package_is_always_part_of_the_name)
{
    write_file("r", "pkg: x\n"
                    "BenchmarkA 1 5 sec/op\n");
    expect_text(columns_of("test value", "export r"), "x.BenchmarkA|5");
    write_file("r", "pkg: x\n"
                    "BenchmarkA 1 5 sec/op\n"
                    "pkg: y\n"
                    "BenchmarkA 1 8 sec/op\n"
                    "BenchmarkA 1 9 sec/op\n");
    expect_text(columns_of("test value", "export r"), "x.BenchmarkA|5\n"
                                                      "y.BenchmarkA|8\n"
                                                      "y.BenchmarkA|9");
}

Test(go, failures_get_the_names_that_results_would_have)
{
    write_file("r", "pkg: x\n"
                    "BenchmarkA-4 1 5 sec/op\n"
                    "--- SKIP: BenchmarkS\n"
                    "ok  \tx\t0.1s\n"
                    "--- FAIL: BenchmarkB/c\n"
                    "--- FAIL: BenchmarkB\n"
                    "BenchmarkC-4 \t--- FAIL: BenchmarkC-4\n"
                    "BenchmarkD-4 \tpanic: no\n"
                    "FAIL\ty\t0.1s\n");
    expect_text(columns_of("test status", "export r"), "x.BenchmarkA-4|pass\n"
                                                       "x.BenchmarkS-4|skip\n"
                                                       "y.*|fail\n"
                                                       "y.BenchmarkB/c-4|fail\n"
                                                       "y.BenchmarkC-4|fail\n"
                                                       "y.BenchmarkD-4|fail");
}

Test(go, output_may_part_a_name_from_its_numbers)
{
    write_file("r", "BenchmarkA \thello\n"
                    "seed: 1\n"
                    "  10\t 1000 ns/op\n"
                    "BenchmarkA \thello\n"
                    "seed: 2\n"
                    "hello  10\t 2000 ns/op\n");
    expect_text(columns_of("order test value", "export r"), "r|BenchmarkA|1e-06\n"
                                                            "r|BenchmarkA|2e-06");
}

Test(go, a_change_of_configuration_starts_a_run)
{
    write_file("r", "commit: f00d\n"
                    "BenchmarkA 1 1 sec/op\n"
                    "commit: beef\n"
                    "BenchmarkB 1 2 sec/op\n");
    expect_text(columns_of("order value", "export r"), "f00d|1\n"
                                                       "beef|2");
    write_file("r", "note: old\n"
                    "BenchmarkA 1 1 sec/op\n"
                    "note: new\n"
                    "BenchmarkA 1 2 sec/op\n");
    expect_text(columns_of("order value", "export r"), "old|1\n"
                                                       "new|2");
    write_file("r", "cpu: P\n"
                    "BenchmarkA 1 1 sec/op\n"
                    "cpu: Q\n"
                    "BenchmarkA 1 2 sec/op\n");
    expect_text(columns_of("machine order value", "export r"), "P|r|1\n"
                                                               "Q|r|2");
}

Test(go, chatter_between_tests_starts_no_run)
{
    write_file("r", "seed: 1\n"
                    "BenchmarkA 1 1 sec/op\n"
                    "seed: 2\n"
                    "BenchmarkB 1 2 sec/op\n");
    expect_text(columns_of("order run value", "export r"), "r|1|1\n"
                                                           "r|1|2");
}

Test(go, events_are_joined_by_package)
{
    write_file("r", "{\"Action\": \"output\", \"Package\": \"x\", \"Output\": \"BenchmarkA \\t\"}\n"
                    "{\"Action\": \"output\", \"Package\": \"y\", \"Output\": \"BenchmarkA 1 8 sec/op\\n\"}\n"
                    "{\"Action\": \"output\", \"Package\": \"x\", \"Output\": \" 1\\t5 sec/op\\n\"}\n");
    expect_text(columns_of("test value", "export r"), "x.BenchmarkA|5\n"
                                                      "y.BenchmarkA|8");
    write_file("r", "{\"Action\": \"output\", \"Package\": \"x\", \"Output\": \"BenchmarkA 1 8 sec/op\\n\"}\n"
                    "{\"Action\": \"out");
    expect_refusal("benchtop export r", "r:2:1: this event is not valid JSON");
}

Test(go, a_log_gives_the_same_values)
{
    write_file("r", "job\tstep\t2024-12-25T11:06:46.1Z pkg: x\r\n"
                    "2024-12-25T11:06:47.1Z \033[1mBenchmarkA\033[0m 1 5 sec/op\r\n");
    expect_text(columns_of("test value", "export r"), "x.BenchmarkA|5");
}

Test(go, damaged_results_are_counted)
{
    write_file("r", "BenchmarkA 1 5 sec/op\n"
                    "BenchmarkB 1 2,5 ns/op\n"
                    "BenchmarkC 1 25 ns/o");
    expect_text(columns_of("test", "export r"), "BenchmarkA");
    expect_part(shell("benchtop export r").err, "r:2:1: skipped 2 damaged");
}

Test(go, prose_is_not_claimed)
{
    write_file("r", "Benchmarks 3 4 and 5 were slow.\n"
                    "Benchmark results follow\n");
    expect_refusal("benchtop export r", "in no known format");
}
