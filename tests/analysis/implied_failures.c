/* Tests that never ran because something else failed. The logs follow those of Go 1.26 and Catch2 3.16. */
#include "tests/support/tsv.h"

SUITE(implied_failures);

#define CASES "$TESTS/cases/harnesses/"
#define LINE(name) "Benchmark" name "-2 \t 10\t 100 ns/op\n"
#define START "goos: linux\npkg: m/p\n" LINE("A")
#define OTHER "pkg: m/p/sub\n" LINE("A") "PASS\nok  \tm/p/sub\t0.1s\n"
#define PANIC "panic: no\n\ngoroutine 7 [running]:\nm/p.BenchmarkB(0x3?)\n"

/* "TEST VERDICT;" for each row that is not unchanged. */
static const char *notable_verdicts(const char *arguments)
{
    return output_of("benchtop %s --format csv >all.csv && "
                     "awk -F, 'NR > 1 && $7 != \"unchanged\" { printf \"%%s %%s;\", $4, $7 }' all.csv",
                     arguments);
}

static void write_old_log(void)
{
    write_file("old.txt", START LINE("B/n=1") LINE("C") "PASS\nok  \tm/p\t0.1s\n" OTHER);
}

Test(implied_failures, the_tests_of_a_package_that_did_not_build_have_failed)
{
    const char *arguments = "compare " CASES "go-old.txt " CASES "go-buildfail.txt";
    expect_text(columns_of("test verdict", arguments),
                "example.com/b.BenchmarkB-8|failed\nexample.com/a.BenchmarkA-8|unchanged");
    cr_expect_eq(shell("benchtop %s --fail-on regressed,failed", arguments).status, 1);
    expect_no_part(output_of("benchtop %s", arguments), "b.go");
}

Test(implied_failures, every_way_in_which_a_go_package_stops_early)
{
    const char *all = "m/p.BenchmarkA-2 failed;m/p.BenchmarkB/n=1-2 failed;m/p.BenchmarkC-2 failed;";
    const char *later = "m/p.BenchmarkB/n=1-2 failed;m/p.BenchmarkC-2 failed;";
    const char *const cases[][2] = {
        {"FAIL\tm/p [setup failed]\n" OTHER "FAIL\n", all},
        {"--- FAIL: TestX (0.00s)\nFAIL\nexit status 1\nFAIL\tm/p\t0.007s\n" OTHER, all},
        {START PANIC "exit status 2\nFAIL\tm/p\t0.1s\n" OTHER, later},
        {START "*** Test killed: ran too long (11m0s).\nFAIL\tm/p\t660.1s\n" OTHER, later},
        {START PANIC OTHER, later},
        {OTHER START PANIC, later},
        {OTHER START, later},
        {START "--- FAIL: BenchmarkB\nFAIL\nexit status 1\nFAIL\tm/p\t0.1s\n" OTHER,
         "m/p.BenchmarkB-2 failed;m/p.BenchmarkB/n=1-2 failed;m/p.BenchmarkC-2 removed;"},
    };
    write_old_log();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("new.txt", cases[i][0]);
        expect_text(notable_verdicts("compare old.txt new.txt"), cases[i][1]);
    }
}

Test(implied_failures, a_file_may_hold_nothing_but_the_failure)
{
    static const char *const logs[] = {
        "# m/p/sub [m/p/sub.test]\nx.go:1:26: undefined: y\nFAIL\tm/p/sub [build failed]\nFAIL\n",
        "panic: x\n\ngoroutine 1 [running]:\nexit status 2\nFAIL\tm/p/sub\t0.013s\n",
        "{\"ImportPath\":\"m/p/sub [m/p/sub.test]\",\"Action\":\"build-output\",\"Output\":\"# "
        "m/p/sub\\n\"}\n"
        "{\"ImportPath\":\"m/p/sub [m/p/sub.test]\",\"Action\":\"build-fail\"}\n"
        "{\"Action\":\"output\",\"Package\":\"m/p/sub\",\"Output\":\"FAIL\\tm/p/sub [build failed]\\n\"}\n"
        "{\"Action\":\"fail\",\"Package\":\"m/p/sub\",\"FailedBuild\":\"m/p/sub [m/p/sub.test]\"}\n",
    };
    write_file("old.txt", OTHER);
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        write_file("new.txt", logs[i]);
        expect_text(notable_verdicts("compare old.txt new.txt"), "m/p/sub.BenchmarkA-2 failed;");
    }
}

Test(implied_failures, a_table_with_a_row_like_a_closing_line_is_still_a_table)
{
    write_file("r.tsv", "status\ttest\ttime\nFAIL\tBenchmarkA\t1.5s\n");
    expect_text(columns_of("test status", "export r.tsv"), "BenchmarkA|fail");
}

Test(implied_failures, a_package_without_known_tests_fails_under_its_own_name)
{
    write_file("old.txt", OTHER);
    write_file("new.txt", "FAIL\tm/q [build failed]\n" OTHER);
    expect_text(notable_verdicts("compare old.txt new.txt"), "m/q.* failed;");
    expect_text(notable_verdicts("compare new.txt new.txt"), "m/q.* failing;");
    expect_text(notable_verdicts("compare new.txt old.txt"), "");
}

Test(implied_failures, the_failure_outlasts_the_cache_a_bundle_and_csv)
{
    output_of("benchtop import --order 1 " CASES "go-old.txt && benchtop import --order 2 " CASES
              "go-buildfail.txt && benchtop import --order 3 " CASES "go-old.txt && "
              "benchtop export -o x.btop && benchtop export -o x.csv");
    static const char *const sources[] = {"", "x.btop", "x.csv"};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        expect_text(notable_verdicts(arena_printf(&scratch, "report --current 2 %s", sources[i])),
                    "example.com/b.BenchmarkB-8 failed;");
        expect_text(notable_verdicts(arena_printf(&scratch, "report %s", sources[i])),
                    "example.com/b.BenchmarkB-8 fixed;");
    }
    expect_text(columns_of("order status", "history BenchmarkB"), "1|pass\n2|fail\n3|pass");
    expect_text(notable_verdicts("compare --last 3"), "example.com/b.BenchmarkB-8 failed;");
}

Test(implied_failures, a_test_that_was_gone_before_the_failure_has_not_failed)
{
    write_old_log();
    write_file("less.txt", START "PASS\nok  \tm/p\t0.1s\n" OTHER);
    write_file("new.txt", "FAIL\tm/p [build failed]\n" OTHER);
    expect_text(columns_of("against verdict", "report old.txt less.txt new.txt --filter BenchmarkC"),
                "baseline|failed");
}

Test(implied_failures, a_failed_test_has_failed_in_each_metric)
{
    write_file("old.txt", "BenchmarkA-2 \t 1\t 5 ns/op\t 8 B/op\n");
    write_file("new.txt", "--- FAIL: BenchmarkA\n");
    expect_text(columns_of("test verdict", "compare old.txt new.txt --metric allocated_bytes"),
                "BenchmarkA|failed");
}

Test(implied_failures, the_micro_benchmarks_of_a_program_fail_with_it)
{
    write_file("old.json",
               "{\"__version__\": [1], \"tests\": [{\"name\": \"x.test\", \"code\": \"PASS\", "
               "\"metrics\": {\"exec_time\": 1}}, {\"name\": \"x.test:BM_a\", \"code\": \"PASS\", "
               "\"metrics\": {\"exec_time\": 1}}]}");
    write_file("new.json",
               "{\"__version__\": [1], \"tests\": [{\"name\": \"x.test\", \"code\": \"NOEXE\"}]}");
    expect_text(notable_verdicts("compare old.json new.json"), "x.test failed;x.test:BM_a failed;");
}

Test(implied_failures, a_catch2_case_that_fails_before_its_benchmark)
{
    const char *arguments = "compare " CASES "catch2-early-a.xml " CASES "catch2-early-b.xml";
    expect_text(notable_verdicts(arguments), "early/a failed;sections/good/a failed;throws/a failed;");
    cr_expect_eq(shell("benchtop %s --fail-on regressed,failed", arguments).status, 1);
}

#define BENCHMARK "<BenchmarkResults name=\"a\" samples=\"5\"><mean value=\"9\"/></BenchmarkResults>\n"
#define PASSED(name) "<TestCase name=\"" name "\">" BENCHMARK "<OverallResult success=\"true\"/></TestCase>\n"
#define UP_TO_SECTION "<Catch2TestRun>\n" PASSED("first") "<TestCase name=\"mid\">\n<Section name=\"s\">\n"
#define FAILED "<OverallResult success=\"false\"/>"

Test(implied_failures, every_way_in_which_a_catch2_program_stops_early)
{
    const char *both = "last/a failed;mid/s/a failed;";
    const char *const cases[][2] = {
        {UP_TO_SECTION "</Section>" FAILED "</TestCase></Catch2TestRun>", "mid/s/a failed;last/a removed;"},
        {UP_TO_SECTION "<FatalErrorCondition/></Section>" FAILED "</TestCase></Catch2TestRun>", both},
        {UP_TO_SECTION, both},
        {UP_TO_SECTION "<BenchmarkResults name=\"a\"", both},
        {UP_TO_SECTION "<BenchmarkResults name=\"a\"><FatalErrorCondition/></BenchmarkResults>" FAILED
                       "</Section></TestCase>\n",
         both},
        {"<Catch2TestRun><TestCase name=\"first\">" FAILED "</TestCase></Catch2TestRun>",
         "first/a failed;last/a removed;mid/s/a removed;"},
    };
    write_file("old.xml", UP_TO_SECTION BENCHMARK "</Section></TestCase>" PASSED("last") "</Catch2TestRun>");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("new.xml", cases[i][0]);
        expect_text(notable_verdicts("compare old.xml new.xml"), cases[i][1]);
    }
    write_file("new.xml", UP_TO_SECTION "<BenchmarkResults name=\"a\"><mean val");
    expect_refusal("benchtop export new.xml", "was the file cut off?");
}

Test(implied_failures, the_benchmarks_of_a_skipped_catch2_case_or_section_are_skipped)
{
    const char *const cases[][2] = {
        {UP_TO_SECTION "<Skip>no gpu</Skip></Section></TestCase></Catch2TestRun>",
         "mid/s/a skipped;last/a removed;"},
        {UP_TO_SECTION
         "</Section><Section name='t'><Skip/></Section></TestCase>" PASSED("last") "</Catch2TestRun>",
         "mid/s/a removed;"},
        {UP_TO_SECTION "<Skip/></Section>" FAILED "</TestCase>" PASSED("last") "</Catch2TestRun>",
         "mid/s/a failed;"},
        {"<Catch2TestRun><TestCase name='mid'><Skip/></TestCase></Catch2TestRun>",
         "mid/s/a skipped;first/a removed;last/a removed;"},
    };
    write_file("old.xml", UP_TO_SECTION BENCHMARK "</Section></TestCase>" PASSED("last") "</Catch2TestRun>");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("new.xml", cases[i][0]);
        expect_text(notable_verdicts("compare old.xml new.xml"), cases[i][1]);
    }
    expect_text(notable_verdicts("compare new.xml new.xml"), "");
    expect_text(notable_verdicts("compare new.xml old.xml"), "first/a added;last/a added;mid/s/a added;");
    cr_expect_eq(shell("benchtop compare old.xml new.xml --fail-on regressed").status, 2);
}

Test(implied_failures, the_sub_benchmarks_of_a_skipped_go_benchmark_are_skipped)
{
    write_old_log();
    write_file("new.txt", START "--- SKIP: BenchmarkB\n" LINE("C") "PASS\nok  \tm/p\t0.1s\n" OTHER);
    expect_text(notable_verdicts("compare old.txt new.txt"),
                "m/p.BenchmarkB-2 skipped;m/p.BenchmarkB/n=1-2 skipped;");
}

Test(implied_failures, a_killed_job_fails_the_rest_of_its_package_and_the_later_ones)
{
    static const char *const ends[] = {"BenchmarkB/n=1-2 \t", "BenchmarkB/n=1\n",
                                       "BenchmarkB/n=1-2 \t 10\t 1"};
    write_old_log();
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        write_file("new.txt", arena_printf(&scratch, START "%s", ends[i]));
        expect_text(notable_verdicts("compare old.txt new.txt"),
                    "m/p.BenchmarkB/n=1-2 failed;m/p.BenchmarkC-2 failed;m/p/sub.BenchmarkA-2 failed;");
    }
    write_file("new.txt", START);
    expect_no_part(notable_verdicts("compare old.txt new.txt"), "failed");
}

Test(implied_failures, choosing_a_metric_changes_none_of_its_rows)
{
    write_file("old.txt", "goos: linux\npkg: m/p\nBenchmarkA-2 \t 10\t 100 ns/op\t 8 B/op\n"
                          "BenchmarkB-2 \t 10\t 100 ns/op\t 8 B/op\nPASS\nok  \tm/p\t0.1s\n");
    output_of("sed 's/8 B/9 B/' old.txt >complete.txt; sed 's/-2 /-4 /' complete.txt >renamed.txt; "
              "sed 's/^BenchmarkB.*/--- FAIL: BenchmarkB-2/' complete.txt >failed.txt");
    write_file("unbuilt.txt", "FAIL\tm/p [build failed]\nFAIL\n");
    static const char *const logs[] = {"complete.txt", "renamed.txt", "failed.txt", "unbuilt.txt"};
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        const char *command = arena_printf(&scratch, "benchtop compare old.txt %s --format tsv", logs[i]);
        expect_text(output_of("%s --metric allocated_bytes | grep allocated_bytes", command),
                    output_of("%s | grep allocated_bytes", command));
    }
}
