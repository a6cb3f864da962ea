/* Tests that are compared although their names differ. */
#include <string.h>

#include "tests/support/tsv.h"

SUITE(paired_tests);

#define CASES "$TESTS/cases/harnesses/"

/* Writes a Go result for each of the `names`, which are a space apart. */
static void write_go(const char *path, const char *names, int32_t seconds)
{
    const char *text = "";
    for (char *rest = arena_copy(&scratch, names), *name; (name = strsep(&rest, " "));)
        text = arena_printf(&scratch, "%sBenchmark%s 1 %d sec/op\n", text, name, seconds);
    write_file(path, text);
}

static void write_command(const char *path, const char *command, int32_t seconds)
{
    write_file(path, arena_printf(&scratch, "{\"results\": [{\"command\": \"%s\", \"mean\": %d}]}", command,
                                  seconds));
}

Test(paired_tests, go_tests_pair_across_gomaxprocs)
{
    const char *arguments = "compare " CASES "go-8.txt " CASES "go-4.txt";
    expect_text(columns_of("test verdict", arguments), "example.com/p.BenchmarkSort|regressed");
    expect_part(output_of("benchtop %s", arguments), "also changed  GOMAXPROCS 8 → 4");
    expect_part(shell("benchtop %s --format csv", arguments).err, "GOMAXPROCS 8 → 4");
}

Test(paired_tests, only_a_side_with_one_suffix_loses_it)
{
    static const char *const cases[][3] = {
        {"A B/n-1 B/n-2", "A-8 B/n-1-8 B/n-2-8", "BenchmarkA|1|9\nBenchmarkB/n-1|1|9\nBenchmarkB/n-2|1|9"},
        {"B/n-8-4", "B/n-8", "BenchmarkB/n-8|1|9"},
        {"B/n-8", "B/n-8-8", "BenchmarkB/n-8|1|9"},
        {"A B/n-4", "A B/n-8", "BenchmarkA|1|9\nBenchmarkB/n-4|1|\nBenchmarkB/n-8||9"},
        {"B/n-1024", "B/n-4096", "BenchmarkB/n-1024|1|\nBenchmarkB/n-4096||9"},
        {"X/size-10", "X/size-20", "BenchmarkX/size-10|1|\nBenchmarkX/size-20||9"},
        {"X/workers-4", "X/workers-8", "BenchmarkX/workers-4|1|\nBenchmarkX/workers-8||9"},
        {"X/fib-10", "X/fib-20", "BenchmarkX/fib-10|1|\nBenchmarkX/fib-20||9"},
        {"X/small-4", "X/small-8", "BenchmarkX/small|1|9"},
        {"X/n=5-10", "X/n=5-20", "BenchmarkX/n=5|1|9"},
        {"X/a-10 X/b-10", "X/a-12 X/b-12", "BenchmarkX/a|1|9\nBenchmarkX/b|1|9"},
        {"A A-4", "A-8", "BenchmarkA|1|\nBenchmarkA-4|1|\nBenchmarkA-8||9"},
        {"A-2 A-4", "A-4", "BenchmarkA-2|1|\nBenchmarkA-4|1|9"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_go("old.txt", cases[i][0], 1);
        write_go("new.txt", cases[i][1], 9);
        expect_text(columns_of("test reference current", "compare old.txt new.txt --sort test"), cases[i][2]);
    }
}

Test(paired_tests, a_history_goes_on_across_gomaxprocs_and_keeps_its_names)
{
    write_go("1.txt", "A-2", 2);
    write_go("2.txt", "A-4", 1);
    write_go("3.txt", "A-8", 9);
    output_of("benchtop import 1.txt 2.txt 3.txt");
    expect_text(columns_of("test reference current", "report"), "BenchmarkA-8|1|9\nBenchmarkA-8|2|9");
    expect_text(columns_of("order reference current", "compare --last 3"), "2|2|1\n3|2|9");
    expect_text(columns_of("test", "export"), "BenchmarkA-2\nBenchmarkA-4\nBenchmarkA-8");
    cr_expect_eq(shell("benchtop report --fail-on regressed").status, 1);
}

Test(paired_tests, two_files_of_one_command_each_pair)
{
    write_command("old.json", "old/prog", 1);
    write_command("new.json", "new/prog -v", 9);
    static const char *const forms[] = {"", "compare", "report"};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        expect_text(columns_of("reference current", arena_printf(&scratch, "%s old.json new.json", forms[i])),
                    "1|9");
    expect_part(output_of("benchtop old.json new.json"), "command old/prog → new/prog -v");
    expect_no_part(columns_of("verdict", "compare old.json " CASES "hyperfine-two.json"), "unchanged");
}

Test(paired_tests, a_lone_hyperfine_run_shows_its_commands_side_by_side)
{
    expect_part(output_of("benchtop " CASES "hyperfine-two.json"), "bin/17/logq against bin/16/logq");
    write_file("r.json",
               "{\"results\": [{\"command\": \"a\", \"mean\": 2}, {\"command\": \"b\", \"mean\": 8},"
               "{\"command\": \"c\", \"mean\": 1}]}");
    expect_text(columns_of("order against change_pct", "- <r.json"), "b|a|300\nc|a|-50");
    expect_text(columns_of("order against", "r.json --filter 'b|c'"), "c|b");
    expect_part(output_of("benchtop report r.json --all"), "A: a  B: b  C: c");
    expect_text(columns_of("test verdict", "report r.json"), "a|added\nb|added\nc|added");
    cr_expect_eq(shell("benchtop report r.json --fail-on regressed").status, 2);
}
