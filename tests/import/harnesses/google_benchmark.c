/* All data here is made up. */
#include "tests/support/tsv.h"

SUITE(google_benchmark);

Test(google_benchmark, context_names_machine_order_and_time)
{
    write_file("r", "{\"context\": {\"num_cpus\": 2, \"host_name\": \"h\", \"git_sha\": \"f00d\",\n"
                    "\"date\": \"2024-12-25T12:06:46+01:00\"}, \"benchmarks\": [\n"
                    "{\"name\": \"a\", \"real_time\": 2, \"cpu_time\": 1, \"time_unit\": \"ms\", "
                    "\"items_per_second\": 500}]}");
    expect_text(columns_of("machine order time metric unit standing value", "export r"),
                "h|f00d|2024-12-25T11:06:46Z|cpu_time|s|minor|0.001\n"
                "h|f00d|2024-12-25T11:06:46Z|items_per_second|items/s|minor|500\n"
                "h|f00d|2024-12-25T11:06:46Z|real_time|s|headline|0.002");
    expect_part(columns_of("scope key value", "list parameters r"), "machine|num_cpus|2");
}

Test(google_benchmark, aggregates_count_only_where_there_are_no_samples)
{
    write_file(
        "r", "{\"context\": {\"num_cpus\": 2}, \"benchmarks\": [\n"
             "{\"name\": \"a\", \"run_type\": \"iteration\", \"real_time\": 1, \"time_unit\": \"s\"},\n"
             "{\"name\": \"a_mean\", \"run_type\": \"iteration\", \"real_time\": 7, \"time_unit\": \"s\"},\n"
             "{\"name\": \"a\", \"run_type\": \"iteration\", \"real_time\": 3, \"time_unit\": \"s\"},\n"
             "{\"name\": \"a_mean\", \"run_name\": \"a\", \"run_type\": \"aggregate\", \"aggregate_name\": "
             "\"mean\",\n"
             " \"repetitions\": 5, \"real_time\": 2, \"time_unit\": \"s\"},\n"
             "{\"name\": \"b_mean\", \"run_name\": \"b\", \"run_type\": \"aggregate\", \"aggregate_name\": "
             "\"mean\",\n"
             " \"repetitions\": 5, \"real_time\": 5, \"time_unit\": \"s\"},\n"
             "{\"name\": \"b_median\", \"run_name\": \"b\", \"run_type\": \"aggregate\", \"aggregate_name\": "
             "\"median\",\n"
             " \"repetitions\": 5, \"real_time\": 4, \"time_unit\": \"s\"},\n"
             "{\"name\": \"b_stddev\", \"run_name\": \"b\", \"run_type\": \"aggregate\", \"aggregate_name\": "
             "\"stddev\",\n"
             " \"repetitions\": 5, \"real_time\": 0.5, \"time_unit\": \"s\"},\n"
             "{\"name\": \"b_max\", \"run_name\": \"b\", \"run_type\": \"aggregate\", \"aggregate_name\": "
             "\"max\",\n"
             " \"repetitions\": 5, \"real_time\": 9, \"time_unit\": \"s\"}]}");
    expect_text(columns_of("test value statistic n stddev", "export r"), "a|1|||\n"
                                                                         "a|3|||\n"
                                                                         "a_mean|7|||\n"
                                                                         "b|4|median|5|0.5");
}

Test(google_benchmark, old_aggregates_are_known_by_their_company)
{
    write_file("r", "{\"context\": {\"num_cpus\": 2}, \"benchmarks\": [\n"
                    "{\"name\": \"a\", \"iterations\": 9, \"real_time\": 1, \"time_unit\": \"s\"},\n"
                    "{\"name\": \"a\", \"iterations\": 9, \"real_time\": 3, \"time_unit\": \"s\"},\n"
                    "{\"name\": \"a_mean\", \"iterations\": 9, \"real_time\": 2, \"time_unit\": \"s\"},\n"
                    "{\"name\": \"a_stddev\", \"iterations\": 9, \"real_time\": 1, \"time_unit\": \"s\"},\n"
                    "{\"name\": \"a_max\", \"iterations\": 9, \"real_time\": 3, \"time_unit\": \"s\"},\n"
                    "{\"name\": \"a_BigO\", \"iterations\": 0, \"real_time\": 4, \"time_unit\": \"s\"},\n"
                    "{\"name\": \"b_mean\", \"iterations\": 10, \"real_time\": 5, \"time_unit\": \"s\"},\n"
                    "{\"name\": \"b_stddev\", \"iterations\": 20, \"real_time\": 6, \"time_unit\": \"s\"}]}");
    expect_text(columns_of("test value", "export r"), "a|1\n"
                                                      "a|3\n"
                                                      "b_mean|5\n"
                                                      "b_stddev|6");
}

Test(google_benchmark, errors_and_skips_have_no_times)
{
    write_file("r", "{\"context\": {\"num_cpus\": 2}, \"benchmarks\": [\n"
                    "{\"name\": \"a\", \"run_type\": \"iteration\", \"real_time\": 0, \"time_unit\": \"s\", "
                    "\"error_occurred\": true},\n"
                    "{\"name\": \"b\", \"run_type\": \"iteration\", \"real_time\": 0, \"time_unit\": \"s\", "
                    "\"skipped\": true}]}");
    expect_text(columns_of("test metric status value", "export r"), "a|real_time|fail|\n"
                                                                    "b|real_time|skip|");
}

Test(google_benchmark, a_counter_that_is_not_finite_is_counted)
{
    write_file("r", "{\"context\": {\"num_cpus\": 2}, \"benchmarks\": [\n"
                    "{\"name\": \"a\", \"run_type\": \"iteration\", \"real_time\": 1, \"time_unit\": \"s\", "
                    "\"threads\": 2, \"hits\": 3, \"ratio\": NaN, \"label\": \"\"}]}");
    expect_text(columns_of("metric value", "export r"), "hits|3\n"
                                                        "real_time|1");
    expect_part(shell("benchtop export r").err, "left out a value");
}

Test(google_benchmark, two_benchmarks_of_one_name_stay_apart)
{
    write_file("r", "{\"context\": {\"num_cpus\": 2}, \"benchmarks\": [\n"
                    "{\"name\": \"a\", \"run_type\": \"iteration\", \"real_time\": 1, \"time_unit\": \"s\", "
                    "\"family_index\": 0},\n"
                    "{\"name\": \"a\", \"run_type\": \"iteration\", \"real_time\": 2, \"time_unit\": \"s\", "
                    "\"family_index\": 1}]}");
    expect_text(columns_of("test value", "export r"), "a|1\n"
                                                      "a #2|2");
}

Test(google_benchmark, bad_entries_are_located)
{
    write_file("r", "{\"context\": {\"num_cpus\": 2}, \"benchmarks\": [\n"
                    "{\"name\": \"a\", \"real_time\": \"slow\"}]}");
    expect_refusal("benchtop export r", "r:2:28: expected a number");
    write_file("r", "{\"context\": {\"num_cpus\": 2}, \"benchmarks\": [\n"
                    "7]}");
    expect_refusal("benchtop export r", "r:2:1: expected a benchmark");
}

#define HEADER                                                                                             \
    "name,iterations,real_time,cpu_time,time_unit,bytes_per_second,items_per_second,label,error_occurred," \
    "error_message"

Test(google_benchmark, csv_has_the_same_rules)
{
    write_file("r", "2024-12-25T11:06:46+00:00\n"
                    "Running ./bench\n"
                    "commit: f00d\n" HEADER ",\"hits\"\n"
                    "\"a<b,c>\",9,1,,s,,,\"x, y\",,,4\n"
                    "\"a<b,c>\",9,3,,s,,,,,,\n"
                    "\"a<b,c>_mean\",2,2,,s,,,,,,\n"
                    "\"a<b,c>_stddev\",2,1,,s,,,,,,\n"
                    "\"a<b,c>_cv\",2,999,,s,,,,,,\n"
                    "\"a_BigO\",,1,1,N,,,,,,\n"
                    "\"b\",,,,,,,,true,\"no\"\n"
                    "\"c\",,,,,,,,false,\"later\"\n");
    expect_text(columns_of("order test metric status value", "export r"), "f00d|a<b,c>|hits|pass|4\n"
                                                                          "f00d|a<b,c>|real_time|pass|1\n"
                                                                          "f00d|a<b,c>|real_time|pass|3\n"
                                                                          "f00d|b|real_time|fail|\n"
                                                                          "f00d|c|real_time|skip|");
    expect_part(columns_of("time", "export r"), "2024-12-25T11:06:46Z");
}

Test(google_benchmark, csv_of_aggregates_is_a_summary)
{
    write_file("r", HEADER "\n"
                           "\"a_mean\",3,2,,s,,,,,\n"
                           "\"a_median\",3,1,,s,,,,,\n"
                           "\"a_stddev\",3,4,,s,,,,,\n"
                           "\"a_cv\",3,99,,s,,,,,\n");
    expect_text(columns_of("test value statistic n stddev", "export r"), "a|1|median|3|4");
}

Test(google_benchmark, csv_is_read_from_a_log)
{
    write_file("r", "[11:06:46] " HEADER "\r\n"
                    "[11:06:47] \033[32m\"a\",9,2,,s,,,,,\033[0m\r\n"
                    "[11:06:48] done\r\n");
    expect_text(columns_of("test value", "export r"), "a|2");
    expect_part(shell("benchtop export r").err, "r:3:1: skipped text");
}

Test(google_benchmark, an_unknown_time_unit_is_refused)
{
    write_file("r", HEADER "\n\"a\",9,2,,furlongs,,,,,\n");
    expect_refusal("benchtop export r", "r:2:1: expected a time_unit");
}

Test(google_benchmark, csv_that_is_cut_off_is_refused)
{
    write_file("r", HEADER "\n"
                           "\"a\",9,2");
    expect_refusal("benchtop export r", "r:2:1: this row has 3 fields");
}
