/* The advice for a file in no known format fits what the file looks like. The texts are typed. */
#include "tests/support/tsv.h"

SUITE(advice);

Test(advice, another_tool_s_output_is_named_with_what_to_give_instead)
{
    static const char *const cases[][2] = {
        {"----- benchmark: 1 tests -----\nName (time in us)  Min  Max  Mean  Rounds\n-----\ntest_a  1.0  2.0 "
         " 1.5  10\n",
         "--benchmark-json=FILE"},
        {"nbody: Mean +- std dev: 101 ms +- 2 ms\n", "pyperf's summary"},
        {"name  old time/op  new time/op  delta\nA-8  1.0ns ± 1%  2.0ns ± 1%  +100%\n",
         "the two files that it compared"},
        {"# Samples: 1K of event 'cycles'\n# Overhead  Command  Symbol\n  50.00%  a  [.] main\n",
         "give the perf.data"},
        {"      flat  flat%   sum%        cum   cum%\n  1s 50% 50% 2s 100%  main.f\n", "pprof's report"},
        {"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n", "git lfs pull"},
        {"<!DOCTYPE html>\n<html><body>12 ms</body></html>\n", "a web page"},
        {"\x89PNG\r\n\x1a\n\xff\xff", "it is a picture"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("f", cases[i][0]);
        expect_refusal("benchtop import f", cases[i][1]);
        expect_no_part(shell("benchtop import f").err, "header with a column");
    }
}

Test(advice, only_what_looks_like_a_table_is_told_to_get_a_header)
{
    write_file("f", "1,2,3\n4,5,6\n7,8,9\n");
    expect_refusal("benchtop import f", "A table needs a header");
    write_file("f", "Sorting took 12 ms, or so.\nParsing took 3 ms.\n");
    expect_refusal("benchtop import f", "Have the harness write JSON or CSV");
    write_file("f", "Remember the milk.\n");
    expect_refusal("benchtop import f", "It has no numbers");
}

Test(advice, the_json_that_is_advised_is_read)
{
    write_file("f", "{\"speed\": 3}");
    expect_refusal("benchtop import f", "a list of objects with name, value and unit");
    write_file("f", "[{\"name\": \"sort\", \"value\": 3, \"unit\": \"ms\"}]");
    expect_text(columns_of("test value unit", "export f"), "sort|0.003|s");
}

Test(advice, a_second_harness_in_a_log_is_not_dropped_silently)
{
    write_file("f", "BenchmarkA-8 100 12 ns/op\ntest b ... bench: 34 ns/iter (+/- 1)\n");
    expect_part(shell("benchtop export f").err, "read as go; `--from cargo-bench` reads its other results");
    expect_text(columns_of("test", "export f --from cargo-bench"), "b");
}

Test(advice, a_count_that_perf_lacks_is_an_empty_cell_of_a_table)
{
    write_file("f", "name,cycles,stores\na,10,<not counted>\nb,20,5\n");
    expect_text(columns_of("test metric value", "export f --sort value"),
                "b|stores|5\na|cycles|10\nb|cycles|20");
}
