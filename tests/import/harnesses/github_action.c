/* All data here is made up. */
#include "tests/support/tsv.h"

SUITE(github_action);

Test(github_action, a_suite_is_a_machine)
{
    write_file("r",
               "window.BENCHMARK_DATA = {\"lastUpdate\": 1, \"entries\": {\"s\": [\n"
               "{\"commit\": {\"id\": \"f00d\"}, \"date\": 1735124806123, \"tool\": \"jmh\", \"benches\": [\n"
               "{\"name\": \"a\", \"value\": 5, \"unit\": \"ops/s\"}]}]}};\n");
    expect_text(columns_of("machine order time metric better value", "export r"),
                "s|f00d|2024-12-25T11:06:46Z|throughput|higher|5");
    output_of("sed 's/^window.* = //; s/;$//' r >r.json");
    expect_text(columns_of("machine order value", "export r.json"), "s|f00d|5");
}

Test(github_action, a_custom_tool_states_the_direction_of_every_unit)
{
    write_file("r", "window.BENCHMARK_DATA = {\"lastUpdate\": 1, \"entries\": {\"s\": [\n"
                    "{\"commit\": {\"id\": \"f00d\"}, \"date\": 1735124806123, \"tool\": "
                    "\"customBiggerIsBetter\", \"benches\": [\n"
                    "{\"name\": \"a\", \"value\": 5, \"unit\": \"MB\"},\n"
                    "{\"name\": \"b\", \"value\": 5, \"unit\": \"s\"}]}]}};\n");
    expect_text(columns_of("test better", "export r"), "a|higher\n"
                                                       "b|higher");
}

Test(github_action, go_units_hold_further_metrics)
{
    write_file("r",
               "window.BENCHMARK_DATA = {\"lastUpdate\": 1, \"entries\": {\"s\": [\n"
               "{\"commit\": {\"id\": \"f00d\"}, \"date\": 1735124806123, \"tool\": \"go\", \"benches\": [\n"
               "{\"name\": \"a\", \"value\": 1000, \"unit\": \"ns/op\\t 16 B/op\"},\n"
               "{\"name\": \"a - ns/op\", \"value\": 1000, \"unit\": \"ns/op\"},\n"
               "{\"name\": \"a - B/op\", \"value\": 16, \"unit\": \"B/op\"}]}]}};\n");
    expect_text(columns_of("test metric value", "export r"), "a|allocated_bytes|16\n"
                                                             "a|time|1e-06");
}

Test(github_action, google_aggregates_are_not_tests)
{
    write_file(
        "r",
        "window.BENCHMARK_DATA = {\"lastUpdate\": 1, \"entries\": {\"s\": [\n"
        "{\"commit\": {\"id\": \"f00d\"}, \"date\": 1735124806123, \"tool\": \"googlecpp\", \"benches\": [\n"
        "{\"name\": \"a\", \"value\": 1, \"unit\": \"s/iter\"},\n"
        "{\"name\": \"a\", \"value\": 3, \"unit\": \"s/iter\"},\n"
        "{\"name\": \"a_mean\", \"value\": 2, \"unit\": \"s/iter\"},\n"
        "{\"name\": \"a_stddev\", \"value\": 1, \"unit\": \"s/iter\"}]}]}};\n");
    expect_text(columns_of("test value", "export r"), "a|1\n"
                                                      "a|3");
}

Test(github_action, custom_values_may_be_strings)
{
    write_file("r", "[{\"name\": \"a\", \"value\": \"2.5\", \"unit\": \"ms\"},\n"
                    "{\"name\": \"b\", \"value\": 7, \"unit\": \"widgets\"}]");
    expect_text(columns_of("order test unit better value", "export r"), "r|a|s|lower|0.0025\n"
                                                                        "r|b|widgets||7");
}

Test(github_action, damage_is_located)
{
    write_file("r",
               "window.BENCHMARK_DATA = {\"lastUpdate\": 1, \"entries\": {\"s\": [\n"
               "{\"commit\": {\"id\": \"f00d\"}, \"date\": 1735124806123, \"tool\": \"go\", \"benches\": [\n"
               "{\"name\": \"a\"}]}]}};\n");
    expect_refusal("benchtop export r", "r:3:1: expected a \"name\"");
    write_file("r", "window.BENCHMARK_DATA = {\"entries\": {");
    expect_refusal("benchtop export r", "cut off");
}
