/* All data here is made up. */
#include "tests/support/tsv.h"

SUITE(catch2);

Test(catch2, a_test_is_named_by_case_and_sections)
{
    write_file("r", "building\n"
                    "<?xml version='1.0'?>\n"
                    "<Catch2TestRun><TestCase name='a'><Section name='s'>\n"
                    "<BenchmarkResults name='x&lt;1>' samples='20'><mean value='2e9'/>\n"
                    "<standardDeviation value='5e8'/></BenchmarkResults></Section>\n"
                    "<BenchmarkResults name='y' samples='20'><mean value='1e9'/></BenchmarkResults>\n"
                    "</TestCase></Catch2TestRun>\n"
                    "done\n");
    expect_text(columns_of("test value statistic n stddev", "export r"), "a/s/x<1>|2|mean|20|0.5\n"
                                                                         "a/y|1|mean|20|");
}

Test(catch2, failures_are_kept)
{
    write_file(
        "r",
        "<Catch name='t'><TestCase name='a'>\n"
        "<BenchmarkResults name='x'><failed message='no'/></BenchmarkResults></TestCase>\n"
        "<TestCase name='b'><BenchmarkResults name='x' samples='20'><mean value='1e9'/></BenchmarkResults>\n"
        "<OverallResult success='false'/></TestCase>\n"
        "<TestCase name='c'><BenchmarkResults name='x' samples='20'><mean value='1e9'/></BenchmarkResults>\n"
        "<OverallResult success='true'/></TestCase></Catch>");
    expect_text(columns_of("test status value", "export r"), "a/x|fail|\n"
                                                             "b/*|fail|\n"
                                                             "b/x|fail|1\n"
                                                             "c/x|pass|1");
}

Test(catch2, damage_is_located)
{
    write_file("r", "<Catch>\n"
                    "<BenchmarkResults name='x' samples='20'><mean value='1'/></BenchmarkResults>\n");
    expect_refusal("benchtop export r", "r:3:1: the XML stops");
    write_file("r", "<Catch>\n"
                    "<BenchmarkResults name='x' samples='20'><mean value='1,5'/></BenchmarkResults>\n"
                    "</Catch>");
    expect_refusal("benchtop export r", "expected a number, found \"1,5\"");
    write_file("r", "<Catch>\n"
                    "<BenchmarkResults name='x' samples='20'><mean value='1'/></BenchmarkResults>\n"
                    "</a></Catch>");
    expect_refusal("benchtop export r", "not valid XML: mismatched tag");
}

Test(catch2, console_output_is_refused_with_the_flag)
{
    write_file("r", "benchmark name    samples    iterations    estimated\n"
                    "                  mean       low mean      high mean\n");
    expect_refusal("benchtop export r", "--reporter xml");
}
