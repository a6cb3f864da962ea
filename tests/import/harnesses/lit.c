/* All data here is made up. */
#include "tests/support/test_parameters.h"
#include "tests/support/tsv.h"

SUITE(lit);

#define ENTRY(name, code, metrics) \
    "{\"name\": \"" name "\", \"code\": \"" code "\", \"metrics\": {" metrics "}}"
#define MICRO(name, time) ENTRY("p.test:" name, "PASS", "\"exec_time\": " time) ","
#define PARENT ENTRY("p.test", "PASS", "\"MicroBenchmarks\": 2, \"hash\": \"ab\"")

static void write_results(const char *entries)
{
    write_file("r7.json", arena_printf(&scratch, "{\"__version__\": [19, 1, 7], \"tests\": [%s]}", entries));
}

Test(lit, metrics_have_their_units_and_importance)
{
    write_results(ENTRY("a.test", "PASS",
                        "\"exec_time\": 1.5, \"link_time\": 0.25, \"size\": 900, \"size..text\": 80, "
                        "\"link_maxrss\": 0, \"hash\": \"123\", \"note\": \"x\""));
    expect_text(columns_of("order metric unit exact hash value standing", "export r7.json"),
                "r7|exec_time|s|false|123|1.5|headline\nr7|link_time|s|false|123|0.25|\n"
                "r7|size|B|true|123|900|\nr7|size..text|B|true|123|80|minor");
}

Test(lit, a_code_is_the_status_of_exec_time)
{
    static const char *const cases[][2] = {
        {"FLAKYPASS", "pass|1"},  {"FAIL", "fail|"},     {"NOEXE", "fail|"},
        {"TIMEOUT", "fail|"},     {"XPASS", "fail|"},    {"XFAIL", "xfail|"},
        {"UNSUPPORTED", "skip|"}, {"NOCHANGE", "skip|"}, {"NOVEL", "fail|"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_results(arena_printf(&scratch, ENTRY("a.test", "%s", "\"exec_time\": 1"), cases[i][0]));
        expect_text(columns_of("status value", "export r7.json"), cases[i][1]);
    }
    expect_part(shell("benchtop export r7.json").err, "such as NOVEL");
}

Test(lit, micro_benchmarks_have_no_unit_and_their_programs_hash)
{
    write_results(MICRO("BM_a/n:8", "5") MICRO("BM_running_mean", "6") MICRO("BM_a_BigO", "0") PARENT);
    expect_text(columns_of("test unit better hash value", "export r7.json --metric exec_time"),
                "p.test:BM_a/n:8||lower|ab|5\np.test:BM_running_mean||lower|ab|6");
    expect_text(imported_test_parameters("r7.json", "*BM_a*"), "group=p.test|n=8");
}

Test(lit, aggregates_are_no_tests)
{
#define AGGREGATES MICRO("B_stddev", "2") MICRO("B_mean", "6") MICRO("B_median", "5") MICRO("B_cv", "0.3")
    static const char *const cases[][2] = {
        {AGGREGATES PARENT, "p.test:B|5|median|2"},
        {MICRO("B", "9") AGGREGATES PARENT, "p.test:B|5|median|2"},
        {MICRO("B", "9") AGGREGATES MICRO("B", "4") PARENT, "p.test:B|9||\np.test:B|4||"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_results(cases[i][0]);
        expect_text(columns_of("test value statistic stddev", "export r7.json --metric exec_time"),
                    cases[i][1]);
    }
}

Test(lit, faults_are_named)
{
    static const char *const cases[][2] = {
        {ENTRY("a.test", "PASS", "\"exec_time\": \"slow\""), "expected a number, found \"slow\""},
        {PARENT ", 3", "expected a test with a name and a code, found 3"},
        {"{\"name\": \"a\", \"code\": \"PASS\", \"metrics\": [1]}", "expected an object of metrics"},
        {ENTRY("a.test", "PASS", ""), "no test has metrics"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_results(cases[i][0]);
        expect_refusal("benchtop export r7.json", cases[i][1]);
    }
}
