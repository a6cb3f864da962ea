/* All data here is made up. */
#include "tests/support/test_parameters.h"
#include "tests/support/tsv.h"

SUITE(compute_benchmarks);

#define HEADER "TestCase,Mean,Median,StdDev,Min,Max,Type\n"
#define TIME "Go(api=l0 n=1,2),1000.000,500.000,25.00%,1.000,9000.000,[CPU],time [us]\n"
#define COUNT "Go(api=l0 n=1,2),inf,70.000,inf,1.000,inf,[CPU],hw instructions [count]\n"
#define TABLE                                                                                   \
    "   Go(api=l0 n=1,2)   1000.000   500.000   25.00%   1.000   9000.000  [CPU]   time [us]\n" \
    "                           inf    70.000      inf   1.000        inf  [CPU] hw instructions [count]\n"

Test(compute_benchmarks, csv_and_tables_give_the_same_summaries)
{
    static const char *const forms[] = {
        "Running 10 iterations of each benchmark\n\n" HEADER TIME COUNT,
        "Go(api=l0 n=1,2),,,,,,\r" TIME COUNT,
        "2025-01-01T10:00:00.123Z " TIME "2025-01-01T10:00:01.123Z \033[32m" COUNT "\033[0m",
        "  TestCase  Mean  Median  StdDev  Min  Max  Type  Label [unit]\n  Go(api=l0 n=1,2)   \r   \r" TABLE,
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        write_file("r", forms[i]);
        expect_text(columns_of("test metric unit better value statistic stddev standing", "export r"),
                    "Go(api=l0 n=1,2)|hw_instructions||lower|70|median||\n"
                    "Go(api=l0 n=1,2)|time|s|lower|0.0005|median|0.00025|headline");
    }
    expect_text(imported_test_parameters("r", "*"), "api=l0|measured_on=CPU|n=1,2");
}

Test(compute_benchmarks, a_name_may_be_a_command_line)
{
    write_file("r", "--test=Go --api=ur --size=1KB,2.0,2.0,0.00%,2.0,2.0,[GPU],[GB/s]\n");
    expect_text(columns_of("metric better value", "export r"), "throughput|higher|2000000000");
    expect_part(columns_of("test", "export r"), "--test=Go --api=ur --size=1KB");
    expect_text(imported_test_parameters("r", "*"), "api=ur|measured_on=GPU|size=1KB");
}

Test(compute_benchmarks, words_are_failures_and_skips)
{
    write_file(
        "r",
        "A(api=l0),ERROR,ERROR,ERROR,ERROR,ERROR,ERROR\n  B(api=l0)      VERIF_FAIL\n"
        "  C(api=l0)   NO_SUPPORT (API)\nD(api=l0),FILTERED_OUT,FILTERED_OUT\n E(api=l0)   [CPU]  [us]\n");
    expect_text(columns_of("metric status value", "export r"),
                "time|fail|\ntime|fail|\ntime|skip|\ntime|skip|\ntime|skip|");
}

Test(compute_benchmarks, verbose_samples_replace_the_summary)
{
    write_file("r", TABLE
               "individual time results: [ 1e+06 500000 ]\nindividual hw instructions results: [ 7 8 ]\n\n"
               " Up(api=l0)  3.0  3.0  0.00%  3.0  3.0  [GPU]  [W]\nindividual results: [ 3 ]\n");
    expect_text(columns_of("metric value statistic", "export r"),
                "hw_instructions|7|\nhw_instructions|8|\ntime|1|\ntime|0.5|\npower|3|");
}

Test(compute_benchmarks, a_repeated_row_is_another_test)
{
    write_file("r", TIME COUNT TIME COUNT);
    expect_text(columns_of("test", "export r --metric hw_instructions"),
                "Go(api=l0 n=1,2)\nGo(api=l0 n=1,2) #2");
    expect_part(shell("benchtop export r").err, "r:3:1: a name occurs again");
}

Test(compute_benchmarks, faults_are_named)
{
    static const char *const cases[][2] = {
        {TIME "Up(api=l0),1.0,1.", "r:2:1: the line ends before a number"},
        {TIME "Up(api=l0 si", "r:2:1: the line ends before the end of the name"},
        {TIME "Up(api=l0),1,1,1%,1,1,[CPU],[u", "expected a unit"},
        {TIME "Up(api=l0),BROKEN", "found \"BROKEN\""},
        {TIME "> " COUNT, "r:2:1: expected a test"},
        {TABLE "                1.000    70.0", "r:3:1: the line ends before a number"},
        {TABLE "individual time results: [ 1 2", "cut off"},
        {TABLE "individual other results: [ 1 ]", "these samples follow no row"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("r", cases[i][0]);
        expect_refusal("benchtop export r", cases[i][1]);
    }
}
