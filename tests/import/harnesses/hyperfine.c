/* All data here is made up. */
#include "tests/support/tsv.h"

SUITE(hyperfine);

Test(hyperfine, times_are_samples_and_cpu_times_means)
{
    write_file("r",
               "{\"results\": [\n"
               "{\"command\": \"a\", \"mean\": 2, \"times\": [3, 1], \"user\": 0.5, \"exit_codes\": [0, 0],\n"
               "\"memory_usage_byte\": [64, 64]}]}");
    expect_text(columns_of("metric standing status value n", "export r"), "memory_usage||pass|64|\n"
                                                                          "memory_usage||pass|64|\n"
                                                                          "time|headline|pass|3|\n"
                                                                          "time|headline|pass|1|\n"
                                                                          "user|minor|pass|0.5|2");
}

Test(hyperfine, an_exit_code_or_a_signal_is_a_failure)
{
    write_file("r", "{\"results\": [\n"
                    "{\"command\": \"a\", \"mean\": 1, \"times\": [1], \"exit_codes\": [2]},\n"
                    "{\"command\": \"b\", \"mean\": 1, \"times\": [1], \"exit_codes\": [null]}]}");
    expect_text(columns_of("test status value", "export r"), "a|fail|1\n"
                                                             "b|fail|1");
}

Test(hyperfine, repeated_commands_stay_apart)
{
    write_file("r", "{\"results\": [\n"
                    "{\"command\": \"a\", \"mean\": 1, \"parameters\": {\"n\": \"1\"}},\n"
                    "{\"command\": \"a\", \"mean\": 2, \"parameters\": {\"n\": \"2\"}},\n"
                    "{\"command\": \"b 1\", \"mean\": 3, \"parameters\": {\"n\": \"1\"}},\n"
                    "{\"command\": \"c\", \"mean\": 4}, {\"command\": \"c\", \"mean\": 5}]}");
    expect_text(columns_of("test value", "export r"), "a (n=1)|1\n"
                                                      "a (n=2)|2\n"
                                                      "b 1|3\n"
                                                      "c|4\n"
                                                      "c #2|5");
    expect_part(shell("benchtop export r").err, "a name occurs again");
}

Test(hyperfine, a_bad_time_is_located)
{
    write_file("r", "{\"results\": [\n"
                    "{\"command\": \"a\", \"mean\": 1, \"times\": [[]]}]}");
    expect_refusal("benchtop export r", "r:2:39: expected a number");
}

Test(hyperfine, a_deviation_that_only_starts_like_a_number_is_not_read_as_one)
{
    write_file("r", "{\"results\": [{\"command\": \"a\", \"mean\": 1, \"stddev\": \"12 ms\"},\n"
                    "{\"command\": \"b\", \"mean\": 1, \"stddev\": \"0.5\"}]}");
    expect_text(columns_of("test stddev", "export r"), "a|\nb|0.5");
}
