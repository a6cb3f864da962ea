/* {tests}: executing only the tests that are still wanted. */
#include <regex.h>

#include "src/measure/program/test_filter.h"
#include "tests/measure/programs.h"

RUNNER_SUITE(test_selection);

/* Reports those of the names in the file $2 that $1 matches, and logs $1. */
#define HARNESS "printf '%s\\n' \"$1\" >>filters; echo test,value,unit; grep -E \"$1\" $2 | sed 's/$/,1,s/'\n"

static const char *filter_for(const char *format, const char *tests)
{
    const struct texts list = split_at(tests, '\n');
    return test_filter_for(&scratch, format, &list);
}

static bool matches(const char *filter, const char *name)
{
    regex_t regex;
    cr_assert_eq(regcomp(&regex, filter, REG_EXTENDED), 0, "%s", filter);
    const bool found = regexec(&regex, name, 0, NULL, 0) == 0;
    regfree(&regex);
    return found;
}

Test(test_selection, a_filter_matches_the_names_that_the_harness_uses)
{
    static const struct {
        const char *format, *test, *selected, *other;
    } cases[] = {
        {"google-benchmark", "BM_a/1/real_time", "BM_a/1/real_time", "BM_a/10/real_time"},
        {"google-benchmark", "BM<map<int, char*>>/min_time:0.5/threads:2",
         "BM<map<int, char*>>/min_time:0.5/threads:2", "BM<map<int, char>>/min_time:0.5/threads:2"},
        {"google-benchmark-console", "a-b.c", "a-b.c", "a-bxc"},
        {"csv", "[a]^(b|c){2}+?\\$'\"`", "[a]^(b|c){2}+?\\$'\"`", "b"},
        {"google-benchmark", "twice #2", "twice", "twice more"},
        {"go", "hash/crc32.BenchmarkSum/size=15-8", "BenchmarkSum", "BenchmarkSum2"},
        {"go", "demo.BenchmarkSum-8", "BenchmarkSum", "BenchmarkSu"},
        {"jmh", "org.demo.Sort.run/size=10/mode=avgt", "org.demo.Sort.run", "org.demo.Sort.runAll"},
        {"jmh-text", "o.d.Sort.run/mode=avgt", "org.demo.Sort.run", "org.demo.QuickSort.run"},
        {"cargo-bench", "sort/1000", "sort/1000", "sort/10000"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *filter = filter_for(cases[i].format, cases[i].test);
        cr_expect(matches(filter, cases[i].selected) && !matches(filter, cases[i].other), "%s", filter);
    }
    cr_expect(matches(filter_for("cargo-bench", arena_printf(&scratch, "%0100d...", 0)),
                      arena_printf(&scratch, "%0120d", 0)));
    expect_text(filter_for("csv", arena_printf(&scratch, "%05000d\n%05000d", 1, 2)), ALL_TESTS_FILTER);
}

Test(test_selection, only_the_wanted_tests_are_executed)
{
    write_file("harness", HARNESS);
    write_file("names", "a\nab\nc\n");
    open_commands("sh harness {tests} names", "sh harness {tests} names");
    expect_text(execute(0), "a time=1; ab time=1; c time=1");
    expect_text(execute_tests(1, "a\nc"), "a time=1; c time=1");
    expect_text(read_file("filters", NULL), ".\n^(a|c)$\n");
}

Test(test_selection, a_name_is_data_in_every_kind_of_quotation)
{
    static const char name[] = "x'$(touch hit)`touch hit`; touch hit #";
    static const char *const commands[] = {
        "sh harness {tests} names;",
        "sh harness '{tests}' names",
        "sh harness \"{tests}\" names",
        "sh -c \"sh harness '{tests}' names\"",
        "sh -c 'sh harness \"{tests}\" names'",
    };
    write_file("harness", HARNESS);
    write_file("names", arena_printf(&scratch, "other\n%s\n", name));
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        outcome_of(commands[i]);
        expect_text(execute_tests(0, name), arena_printf(&scratch, "%s time=1", name));
    }
    cr_expect_neq(shell("test -e hit").status, 0);
}

Test(test_selection, a_filter_that_loses_a_test_is_given_up)
{
    write_file("harness", HARNESS);
    write_file("names", "a\nb\n");
    outcome_of("sh harness {tests} names | sed s/^b/renamed/");
    expect_text(execute_tests(0, "a\nrenamed"), "a time=1; renamed time=1");
    expect_text(execute_tests(1, "a"), "a time=1; renamed time=1");
    expect_text(read_file("filters", NULL), ".\n^(a|renamed)$\n.\n.\n");
    expect_part(notices(), "{tests} did not select renamed");
}

Test(test_selection, a_test_that_a_version_lacks_is_not_blamed_on_the_filter)
{
    write_file("harness", HARNESS);
    write_file("new", "a\nb\nc\n");
    write_file("old", "a\nc\n");
    open_commands("sh harness {tests} old", "sh harness {tests} new");
    execute(1);
    execute_tests(0, "a\nb");
    expect_text(execute_tests(0, "a\nb"), "a time=1");
    expect_text(read_file("filters", NULL), ".\n^(a|b)$\n.\n^(a|b)$\n");
    expect_no_part(notices(), "{tests}");
}
