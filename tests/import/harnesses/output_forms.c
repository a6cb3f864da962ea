/* Forms in which current harnesses, loggers and archivers write results. */
#include "tests/support/tsv.h"

SUITE(harness_output);

#define CASES "$TESTS/cases/harnesses/"

Test(harness_output, google_csv_with_rows_of_cv_is_read)
{
    expect_text(columns_of("value", "export " CASES "gbench-cv.csv --metric real_time --filter BM_rate"),
                "0.0258279\n0.0191746\n0.0275442");
    expect_text(columns_of("test", "list tests " CASES "gbench-cv.csv --metric real_time"),
                "BM_err\nBM_o/8\nBM_o/64\nBM_rate\nBM_skip");
}

#define MOVED_TITLES                                                                                   \
    "hits,cpu_time,name,time_unit,real_time,iterations,label,items_per_second,bytes_per_second,error_" \
    "message,error_occurred\n"

Test(harness_output, google_csv_is_read_with_its_columns_in_any_sequence)
{
    write_file("r", MOVED_TITLES "7,2,a,s,1,90,,,,,\n7,4,a,s,3,90,,,,,\n7,3,a_mean,s,2,2,,,,,\n"
                                 "0,1,a_stddev,s,1,2,,,,,\n0,0.5,a_cv,,0.7,2,,,,,\n,,b,,,,,,,boom,true\n");
    expect_text(columns_of("test metric status value", "export r"),
                "a|cpu_time|pass|2\na|cpu_time|pass|4\na|hits|pass|7\na|hits|pass|7\n"
                "a|real_time|pass|1\na|real_time|pass|3\nb|real_time|fail|");
}

Test(harness_output, google_csv_with_a_column_of_commits_is_an_ordinary_table)
{
    write_file("r", "commit," MOVED_TITLES "1,7,2,a,s,1,90,,,,,\n2,7,4,a,s,3,90,,,,,\n");
    expect_text(columns_of("order", "list runs r"), "1\n2");
}

Test(harness_output, google_dates_of_old_versions_are_read)
{
    expect_text(columns_of("time", "list runs " CASES "gb-year-first-date.json"), "2016-05-23T10:11:12Z");
    output_of("sed 's|2016/05/23-10:11:12|Tue Mar 17 18:40:25 2015|' " CASES "gb-year-first-date.json >r");
    expect_text(columns_of("time", "list runs r"), "2015-03-17T18:40:25Z");
}

Test(harness_output, each_name_of_a_hard_linked_file_is_read)
{
    expect_text(columns_of("order", "list runs " CASES "hardlink.tar"), "r1\nr2");
    write_file("a.csv", "test,value\nx,3\n");
    output_of("mkdir d && ln a.csv d/b.csv && ln a.csv d/c.csv && tar --format=pax -czf t.tgz ./d/c.csv "
              "a.csv d/b.csv");
    expect_text(columns_of("value", "export t.tgz"), "3\n3\n3");
}

Test(harness_output, a_hard_link_to_a_hidden_file_is_not_lost_in_silence)
{
    write_file(".a.csv", "test,value\nx,3\n");
    output_of("ln .a.csv b.csv && tar -cf t.tar .a.csv b.csv");
    expect_refusal("benchtop export t.tar", "t.tar/b.csv");
}

#define FIGURE(tag, value) \
    "{\"tag\": \"" tag "\", \"data\": [{\"name\": \"value\", \"value\": \"" value "\"}]}"

static const char *exported_nvbench_statuses(const char *summaries)
{
    write_file(
        "r", arena_printf(&scratch,
                          "{\"devices\": [{\"id\": 0, \"name\": \"G\"}], \"benchmarks\": [{\"name\": \"b\", "
                          "\"states\": [{\"name\": \"Device=0\", \"device\": 0, \"summaries\": %s}]}]}",
                          summaries));
    return columns_of("metric status", "export r");
}

Test(harness_output, an_nvbench_state_without_samples_is_skipped)
{
    expect_part(columns_of("test metric status", "export " CASES "nvbench-no-samples.json"),
                "b N=2|cold_gpu_time|skip");
    expect_text(exported_nvbench_statuses("null"), "cold_gpu_time|skip");
    expect_text(exported_nvbench_statuses(
                    "[" FIGURE("nv/cold/sample_size", "0") "," FIGURE("nv/batch/time/gpu/mean", "2") "]"),
                "batch_gpu_time|pass\ncold_gpu_time|skip");
}

Test(harness_output, the_spread_of_a_users_nvbench_summary_is_no_metric)
{
    expect_text(exported_nvbench_statuses("[" FIGURE("my/time/mean", "2") "," FIGURE(
                    "my/time/stdev/relative", "0.1") "," FIGURE("depth/max", "4") "]"),
                "depth_max|pass\nmy_time_mean|pass");
}

Test(harness_output, jmh_counts_allocations_in_mebibytes_and_operations_by_the_day)
{
    const char *rows = columns_of("metric unit better value", "export " CASES "jmh-units.json");
    expect_part(rows, "gc_alloc_rate|B/s|lower|1048576\n");
    expect_part(rows, "throughput|ops/s|higher|1\n");
    output_of("sed 's/gc.alloc.rate\"/gc.churn.Eden\"/; s,min/op,day/op,' " CASES "jmh-units.json >r");
    rows = columns_of("metric unit value", "export r");
    expect_part(rows, "gc_churn_eden|B/s|1048576\n");
    expect_part(rows, "time|s|172800");
}

Test(harness_output, lit_gives_peak_memory_in_bytes)
{
    expect_part(columns_of("metric unit value", "export " CASES "lit-maxrss.json"),
                "compile_maxrss|B|2097152\nexec_time|s|1.5\nmaxrss|B|1048576");
}

#define MICRO(name, time) \
    "{\"code\": \"PASS\", \"name\": \"p.test:" name "\", \"metrics\": {\"exec_time\": " time "}}"

Test(harness_output, a_bound_among_lits_aggregates_is_no_test)
{
    write_file("r", "{\"tests\": [" MICRO("a_max", "9") "," MICRO("a_mean", "2") "," MICRO(
                        "a_stddev", "1") "," MICRO("find_max", "5") "]}");
    expect_text(columns_of("test value", "export r"), "p.test:a|2\np.test:find_max|5");
}

/* 10 elements and 80 bytes in 100 ns. */
Test(harness_output, criterion_may_declare_both_elements_and_bytes)
{
    expect_text(columns_of("metric unit value", "export " CASES "criterion-both"),
                "bandwidth|B/s|800000000\nbandwidth|B/s|800000000\n"
                "throughput|items/s|100000000\nthroughput|items/s|100000000\ntime|s|1e-07\ntime|s|1e-07");
}

Test(harness_output, a_lone_surrogate_does_not_refuse_a_file)
{
    expect_part(columns_of("test", "list tests " CASES "pytest-surrogate.json"), "test_b.py::test_a[10]");
    write_file("r", "[{\"name\": \"a\\ud800 \\ud83d\\ude00\", \"value\": 1, \"unit\": \"s\"}]");
    expect_text(columns_of("test", "export r"), "a\ufffd \U0001f600");
}

Test(harness_output, sccache_statistics_are_found_behind_a_logs_prefix)
{
    expect_text(columns_of("value", "export --metric hit_rate " CASES "sccache-prefixed.txt"), "75");
    write_file("r", "#12 9.981 Compile requests        5\n#12 9.990 Cache hits              1\n"
                    "#12 10.02 Cache misses            3\n#12 DONE 10.1s\n");
    expect_text(columns_of("value", "export --metric hit_rate r"), "25");
}

Test(harness_output, a_logs_level_is_passed_over_in_any_format)
{
    write_file("r", "10:00:01 [INFO] [{\"name\": \"a\", \"value\": 2,\n10:00:01 [INFO] \"unit\": \"s\"}]\n");
    expect_text(columns_of("test value", "export r"), "a|2");
}

Test(harness_output, a_failed_compute_benchmark_has_the_metric_of_its_other_rows)
{
    write_file("r", "Copy(api=l0 size=1),9.000,8.000,1.00%,1.000,9.000,[GPU],[GB/s]\n"
                    "Copy(api=l0 size=2),ERROR,ERROR,ERROR,ERROR,ERROR,ERROR\n"
                    "Wait(api=l0),ERROR,ERROR,ERROR,ERROR,ERROR,ERROR\n");
    expect_text(columns_of("metric status", "export r"), "throughput|pass\nthroughput|fail\ntime|fail");
}

Test(harness_output, formats_that_are_not_read_are_named)
{
    expect_refusal("benchtop export " CASES "catch2-reporter.json", "--reporter xml");
    expect_refusal("benchtop export " CASES "lnt-v5.json", "LNT 5, which is not read yet");
    write_file("r", "{\"format_version\": 5, \"machine\": {\"name\": \"m\"}}");
    expect_refusal("benchtop export r", "LNT 5, which is not read yet");
}
