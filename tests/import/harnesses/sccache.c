/* All data here is made up. */
#include "tests/support/test_parameters.h"
#include "tests/support/tsv.h"

SUITE(sccache);

#define MAIN_METRICS "export r --metric hit_rate --metric hits --metric misses"
#define JOB(cuda) "CI / linux (" cuda ", debian12, arm64, gcc, 8, g++) / gcc8"

Test(sccache, text_and_json_give_the_same_metrics)
{
    static const char *const forms[] = {
        "Stopping sccache server...\nCompile requests   9\nCompile requests executed   4\nCache hits   3\n"
        "Cache hits (C/C++)   2\nCache hits (Rust)   1\nCache misses   1\nCache misses (Rust)   1\n"
        "Cache hits rate   75.00 %\nCache hits rate (Rust)   50.00 %\nAverage cache write   0.000 s\n"
        "Average compiler   1.500 s\n\nNon-cacheable reasons:\nCache hits   99\n\nCache size   2 KiB\n",
        "{\"stats\": {\"compile_requests\": 9, \"requests_executed\": 4, \"cache_misses\": {\"counts\": "
        "{\"Rust\": 1}},"
        " \"cache_hits\": {\"counts\": {\"C/C++\": 2, \"Rust\": 1}, \"adv_counts\": {\"rust\": 1}},"
        " \"compiler_write_duration\": {\"secs\": 1, \"nanos\": 500000000}}, \"cache_size\": 2048}",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        write_file("r", forms[i]);
        expect_text(columns_of("metric value standing", "export r"),
                    "average_compiler|1.5|minor\ncache_size|2048|minor\ncompile_requests|9|minor\n"
                    "hit_rate|75|headline\nhits|3|\nhits_c_cpp|2|minor\nhits_rust|1|minor\nmisses|1|\n"
                    "misses_rust|1|minor\nrequests_executed|4|minor");
    }
}

Test(sccache, with_no_requests_there_is_no_rate)
{
    static const char *const forms[] = {
        "Compile requests  0\nCache hits  0\nCache misses  0\nCache hits rate  -\n",
        "::notice::sccache stats: N/A No new compilation requests\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        write_file("r", forms[i]);
        expect_text(columns_of("test metric status value", MAIN_METRICS),
                    "sccache|hit_rate|skip|\nsccache|hits|pass|0\nsccache|misses|pass|0");
    }
}

Test(sccache, each_job_is_a_test_with_its_place_in_the_matrix)
{
    write_file("r",
               JOB("11.1") "\nsccache hits: 1 | misses: 3 | hit rate: 25.00%\n" JOB(
                   "12.0") "\nsccache hits: 1 | misses: 1 | hit rate: 50.00%\n\n"
                           "Docs (a, -DLONG... / all (x)\nsccache hits: 0 | misses: 1 | hit rate: 0.00%\n");
    expect_text(columns_of("test value", "export r --metric hit_rate"),
                JOB("11.1") "|25\n" JOB("12.0") "|50\nDocs (a, -DLONG... / all (x)|0");
    expect_text(imported_test_parameters("r", "*12.0*"),
                "arch=arm64|compiler=gcc|compiler_version=8|cuda=12.0|driver=g++|os=debian12");
    expect_text(imported_test_parameters("r", "Docs*"), "matrix_1=a|matrix_2=-DLONG...");
}

Test(sccache, a_raw_log_names_a_job_only_in_its_margin)
{
    write_file("r", "2025-01-01T10:00:00.1Z Linking\r\n"
                    "2025-01-01T10:00:01.1Z ##[notice]sccache hits: 1 | misses: 3 | hit rate: 25.00%\r\n");
    expect_text(columns_of("test value", "export r --metric hit_rate"), "sccache|25");
    write_file(
        "r", "mac (14, clang)\tBuild\t2025-01-01T10:00:01.1Z sccache hits: 1 | misses: 0 | hit rate: 100%\n");
    expect_text(columns_of("test value", "export r --metric hit_rate"), "mac (14, clang)|100");
}

Test(sccache, the_languages_of_a_windows_job_add_up)
{
    write_file("r", "Windows\nsccache hits cpp:  1  \t| misses: 2  \t| hit rate: 10%\n"
                    "sccache hits cuda: 5 \t| misses: 0 \t| hit rate: 50%\n");
    expect_text(columns_of("test value", MAIN_METRICS " --metric hits_cuda"),
                "Windows|75\nWindows|6\nWindows|5\nWindows|2");
}

Test(sccache, faults_are_named)
{
    static const char *const cases[][2] = {
        {"job\nsccache hits: 1 | misses: 11", "r:2:1: expected \"sccache hits: N"},
        {"Compile requests  3\nCache hits  1\n", "r:1:1: these statistics lack"},
        {"Compile requests  3\nCache hits  1\nCache misses  1", "r:3:1: the statistics stop here"},
        {"Compile requests  3\nCache hits  1,200\n", "expected a number, found \"1,200\""},
        {"{\"stats\": {\"compile_requests\": 1, \"cache_hits\": {\"counts\": {\"C\": \"x\"}}}}",
         "expected the counts"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("r", cases[i][0]);
        expect_refusal("benchtop export r", cases[i][1]);
    }
}
