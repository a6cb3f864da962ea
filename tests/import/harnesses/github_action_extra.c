/* Results of one name in github-action-benchmark's history. All data here is made up. */
#include <string.h>

#include "tests/support/test_parameters.h"
#include "tests/support/tsv.h"

SUITE(github_action_extra);

#define BENCH(name, value, unit, extra) \
    "{'name': '" name "', 'value': " #value ", 'unit': '" unit "', 'extra': '" extra "'}"
#define GO(name, value, extra) BENCH(name, value, "sec/op", "10 times" extra)

/* Writes a history with a run for each item of `runs`, up to a NULL. JSON is written with ' for ". */
static void write_history(const char *tool, const char *const *runs)
{
    struct texts entries = {0};
    for (size_t i = 0; runs[i]; i++)
        *PUSH(&scratch, &entries) = arena_printf(
            &scratch, "{'commit': {'id': 'c%zu'}, 'date': %zu000, 'tool': '%s', 'benches': [%s]}", i, i + 1,
            tool, runs[i]);
    char *text = arena_printf(&scratch, "{'lastUpdate': 1, 'entries': {'s': [%s]}}",
                              texts_join(&scratch, &entries, ","));
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    write_file("r", text);
}

static const char *exported_samples(const char *tool, const char *benches)
{
    write_history(tool, (const char *const[]){benches, NULL});
    return columns_of("test value", "export r");
}

Test(github_action_extra, each_number_of_procs_is_a_test)
{
    expect_text(
        columns_of("test reference current", "compare --last 2 --all $TESTS/cases/harnesses/gab-go-procs.js"),
        "BenchmarkPool-8|2e-07|3.9e-07\nBenchmarkPool-2|8e-07|8e-07\nBenchmarkPool-4|4e-07|4e-07");
    expect_text(exported_samples("go", GO("a", 1, "") "," GO("a", 2, "") "," GO("a", 3, "\\n2 procs")),
                "a|1\na|2\na-2|3");
    expect_text(imported_test_parameters("r", "*"), "procs=2");
}

Test(github_action_extra, a_runner_with_more_cores_continues_the_history)
{
    write_history("go", (const char *const[]){GO("a", 1, "\\n2 procs"), GO("a", 2, "\\n4 procs"), NULL});
    expect_text(columns_of("test runs", "list tests r"), "a|2");
}

Test(github_action_extra, a_test_has_one_name_in_all_runs)
{
    write_history("go", (const char *const[]){GO("a", 1, "\\n4 procs"),
                                              GO("a", 2, "\\n2 procs") "," GO("a", 1, "\\n4 procs"), NULL});
    expect_text(columns_of("test runs", "list tests r"), "a-2|1\na-4|2");
}

Test(github_action_extra, further_go_metrics_follow_their_procs)
{
    expect_text(exported_samples("go", BENCH("a", 1, "sec/op\\t 5 B/op", "2 procs") "," //
                                 BENCH("a - sec/op", 1, "sec/op", "2 procs") ","        //
                                 BENCH("a - B/op", 5, "B/op", "2 procs") ","            //
                                 BENCH("a", 2, "sec/op\\t 6 B/op", "4 procs") ","       //
                                 BENCH("a - B/op", 6, "B/op", "4 procs")),
                "a-2|5\na-2|1\na-4|6\na-4|2");
}

Test(github_action_extra, namesakes_of_two_go_packages_are_no_repetitions)
{
    expect_text(
        exported_samples("go", GO("a", 1, "") "," GO("b", 2, "") "," GO("a", 9, "") "," GO("c", 3, "")),
        "a|1\na #2|9\nb|2\nc|3");
    expect_text(
        exported_samples("go", GO("a", 1, "") "," GO("b", 2, "") "," GO("a", 3, "") "," GO("b", 4, "")),
        "a|1\na|3\nb|2\nb|4");
    expect_text(exported_samples("go", GO("a", 1, "\\npkg: x/y") "," GO("a", 9, "\\npkg: x/z")),
                "a pkg=x/y|1\na pkg=x/z|9");
}

Test(github_action_extra, settings_name_a_test_and_statistics_do_not)
{
    expect_text(exported_samples("jmh", BENCH("a", 1, "s/op", "iterations: 5\\nforks: 1\\nthreads: 1") "," //
                                 BENCH("a", 2, "s/op", "iterations: 9\\nforks: 1\\nthreads: 8")),
                "a threads=1|1\na threads=8|2");
    expect_text(exported_samples("customSmallerIsBetter",
                                 BENCH("a", 1, "s", "cold, p99: 12 ms, on x86") "," //
                                 BENCH("a", 2, "s", "warm, p99: 17 ms, on x86")),
                "a cold|1\na warm|2");
    expect_text(exported_samples("benchmarkjs", BENCH("a", 1, "ops/sec", "91 samples") "," //
                                 BENCH("a", 2, "ops/sec", "88 samples")),
                "a|1\na #2|2");
}

Test(github_action_extra, a_statistic_that_a_google_benchmark_adds_is_no_test)
{
    expect_text(exported_samples("googlecpp", BENCH("a", 1, "s/iter", "iterations: 90") "," //
                                 BENCH("a", 3, "s/iter", "iterations: 90") ","              //
                                 BENCH("a_mean", 2, "s/iter", "iterations: 2") ","          //
                                 BENCH("a_stddev", 1, "s/iter", "iterations: 2") ","        //
                                 BENCH("a_max", 3, "s/iter", "iterations: 2") ","           //
                                 BENCH("broken", 0, "s/iter", "iterations: 0")),
                "a|1\na|3\nbroken|");
}
