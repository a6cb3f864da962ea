/* Which output of a program is read as results, and how. */
#include <stdlib.h>
#include <sys/stat.h>

#include "src/import/formats.h"
#include "tests/measure/programs.h"

RUNNER_SUITE(results);

#define TABLE "test,value,unit\nsort,1,ms\nsort,9,ms\nsort,2,ms\n"
#define GOOGLE_START "{\"context\": {\"date\": \"2026-01-01T00:00:00+00:00\"}, \"benchmarks\": ["
#define GOOGLE_ROW                                                                                          \
    "{\"name\": \"BM_a\", \"run_type\": \"iteration\", \"iterations\": 9, \"real_time\": 5, \"cpu_time\": " \
    "4, "                                                                                                   \
    "\"time_unit\": \"us\"}"
#define GO_LOG "pkg: demo\nBenchmarkA-2 \t 100\t 20 ns/op\n--- FAIL: BenchmarkB-2\nFAIL\n"

static const char *outcome_of_printing(const char *text)
{
    write_file("printed", text);
    return outcome_of("cat printed");
}

Test(results, printed_results_are_the_observations)
{
    static const char *const cases[][2] = {
        {TABLE, "sort time=0.002"},
        {"starting\nbenchmark,Time (ms)\nsort,3\n", "sort time=0.003"},
        {"name,value,unit\nsort,2,KiB\n", "sort bytes=2048"},
        {"test,value,unit,status\na,1,s,pass\nb,,s,fail\nc,,s,skip\n", "a time=1; b time=nan"},
        {"machine,test,value,unit\nx,a,1,s\ny,a,2,s\n", "a machine=x time=1; a machine=y time=2"},
        {"run,test,value,unit\n1,a,1,s\n2,a,3,s\n", "a time=2"},
        {GOOGLE_START GOOGLE_ROW "]}", "BM_a real_time=5e-06; BM_a cpu_time=4e-06"},
        {"sort.exec 1.5\n", "sort execution_time=1.5"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(outcome_of_printing(cases[i][0]), cases[i][1]);
    write_file("printed", TABLE);
    expect_text(outcome_of("echo name,age; echo Ada,36; cat printed >&2"), "sort time=0.002");
}

Test(results, an_ordinary_program_is_timed_whatever_it_prints)
{
    static const char *const plain[] = {
        "1\n2\n3\n",
        "{\"results\": [{\"id\": 1}]}\n",
        "{'not': 'json'}\n",
        "[1, 2,",
        "main;parse 12\nmain;sort 30\n",
        "\177ELF\xff\xfe",
        "PASS\nok  \tdemo\t0.1s\n",
    };
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        expect_text(outcome_of_printing(plain[i]), "timed");
        expect_text(notices(), "");
    }
    static const char *const doubtful[][2] = {
        {"name,value\nAda,36\n", "`--from csv` reads it"},
        {"name,duration (s)\nYesterday,125\n", "`--from csv` reads it"},
        {"city,latency\nOslo,12\n", "`--from csv` reads it"},
        {"a.txt 12\nb.txt 30\n", "`--from lnt-text` reads it"},
        {"sort: Mean +- std dev: 12 ms +- 1 ms\n", "run it with -o FILE.json"},
    };
    for (size_t i = 0; i < COUNT_OF(doubtful); i++) {
        expect_text(outcome_of_printing(doubtful[i][0]), "timed");
        expect_part(notices(), doubtful[i][1]);
    }
}

Test(results, the_user_can_overrule_the_choice)
{
    write_file("printed", "name,time (s)\nsort,3\n");
    expect_text(outcome_of("cp printed {out}"), "sort time=3");
    const struct import_options as_table = {.format = format_named("csv")};
    open_runner((struct runner_spec){.commands = {"cat printed", "true"}, .reading = &as_table});
    expect_text(execute(0), "sort time=3");

    write_file("printed", TABLE);
    open_runner((struct runner_spec){.commands = {"cat printed", "true"}, .is_timed = true});
    expect_text(execute(0), "timed");
    expect_text(notices(), "");
}

Test(results, a_program_that_passes_results_on_is_timed_too)
{
    write_file("printed", TABLE "load,4,ms\n");
    open_commands("cat printed", "sed '/load/d; s/,ms/000,us/' printed");
    execute(0);
    for (size_t i = 1; i < 4; i++) {
        expect_text(execute(i % 2), "timed");
        expect_text(last_observations.items[0].test, "sort");
    }
    expect_part(notices(), "so the program is timed too");

    open_commands("cat printed", "sed s/4/5/ printed");
    for (size_t i = 0; i < 16; i++)
        expect_part(execute(i % 2), "sort time=0.002");
    expect_part(notices(), "cat printed always prints the same times");

    write_file("printed", "name,value,unit\nsort,2,KiB\n");
    open_commands("cat printed", "cat printed");
    for (size_t i = 0; i < 2; i++)
        expect_text(execute(i), "sort bytes=2048");
}

Test(results, faulty_results_fail_and_are_never_timed)
{
    static const char *const cases[][2] = {
        {GOOGLE_START GOOGLE_ROW, "was the file cut off?"},
        {"{\n  \"context\": {\n    \"date\": \"20", "gave no results: stdout:3:"},
        {"test,value,unit\nsort,fast1,ms\n", "stdout:2:6: expected a number"},
        {"test,value,unit\n", "no values"},
        {"order,test,value,unit\n1,a,1,s\n2,a,3,s\n", "several orders"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_part(outcome_of_printing(cases[i][0]), cases[i][1]);
    expect_part(outcome_of("true --benchmark_filter=misspelt"), "gave no results: it printed nothing");
    expect_part(outcome_of("true {out}"), "{out}: the program did not write it");
    expect_part(outcome_of(": >{out}"), "{out}:1:1: the file is empty");
}

Test(results, the_first_success_decides_for_both_sides)
{
    write_file("printed", TABLE);
    open_commands("cat printed", "echo done");
    execute(0);
    expect_part(execute(1), "gave no results: stdout:1:1: in no known format");

    open_commands("echo done", "cat printed");
    execute(0);
    expect_text(execute(1), "timed");
    expect_part(notices(), "cat printed prints results, but is timed");
}

Test(results, a_failed_test_excuses_the_exit_status)
{
    write_file("printed", GO_LOG);
    expect_part(outcome_of("cat printed; exit 1"),
                "demo.BenchmarkA-2 time=2e-08; demo.BenchmarkB-2 time=nan");
    expect_part(outcome_of("cat printed; kill -9 $$"), "was ended by signal 9");
    write_file("printed", TABLE);
    expect_text(outcome_of("cat printed; exit 1"), "exited with status 1");
}

Test(results, out_is_fresh_and_quoted_wherever_it_stands)
{
    static const char *const commands[] = {
        "cp printed {out}",
        "dd if=printed of={out}.csv",
        "cat printed >{out}",
        "cat printed >'{out}'",
        "out=printed; cat ${out} >\"{out}.csv\"",
    };
    write_file("printed", TABLE);
    cr_assert_eq(mkdir("it's $HOME \"here\"", 0700), 0);
    setenv("TMPDIR", "it's $HOME \"here\"", 1);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        expect_text(outcome_of(commands[i]), "sort time=0.002");

    open_commands("cp printed {out}", "true {out}");
    execute(0);
    expect_part(execute(1), "did not write it");
    close_runner();
    expect_text(output_of("ls -A \"$TMPDIR\""), "");
}

Test(results, a_result_file_leads_to_no_other_file_or_program)
{
    write_file("printed", TABLE);
    expect_part(outcome_of("ln -s \"$PWD/printed\" {out}"), "must be a file");
    expect_part(outcome_of("mkfifo {out}"), "must be a file");
    expect_part(outcome_of("cp printed {out}.a; cp printed {out}.b"), "both {out}.a and {out}.b");

    output_of("mkdir bin; echo ': >perf-ran' >bin/perf; chmod +x bin/perf");
    setenv("PATH", arena_printf(&scratch, "bin:%s", getenv("PATH")), 1);
    expect_part(outcome_of("(printf 'PERFILE2h'; head -c 200 /dev/zero) >{out}"),
                "holds no results of tests");
    cr_expect_neq(shell("test -e perf-ran").status, 0);
}

Test(results, a_notice_of_a_reader_appears_once)
{
    write_file("printed", "test,value,unit\nsort,1,ms\nsort,nan,ms\n");
    open_commands("cp printed {out}", "(cat printed; echo sort,2,ms) | sort -r >{out}");
    for (size_t i = 0; i < 4; i++)
        execute(i % 2);
    cr_expect_eq(runner_status(runner)->notices.count, 1, "%s", notices());
    expect_part(notices(), "not finite");
}

Test(results, the_one_command_of_hyperfine_has_one_name_on_both_sides)
{
    write_file("old", "{\"results\": [{\"command\": \"./old\", \"mean\": 1, \"times\": [1]}]}");
    write_file("new", "{\"results\": [{\"command\": \"./new\", \"mean\": 2, \"times\": [2]}]}");
    open_commands("cp old {out}", "cp new {out}");
    expect_text(execute(0), "./old time=1");
    expect_text(execute(1), "./old time=2");
}
