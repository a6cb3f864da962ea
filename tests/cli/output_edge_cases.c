/* What goes wrong between a verdict and its reader: odd names, size limits, pipes and exit statuses. */
#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/tsv.h"

SUITE(output_pitfalls);

/* Test tN of an exact metric goes from 1000 to 1100 + N, on machine a if N is even and else on b. */
static void write_regressions(const char *path, size_t count)
{
    FILE *file = fopen(path, "w");
    cr_assert(file);
    fputs("machine,order,test,metric,unit,better,exact,value\n", file);
    for (size_t i = 0; i < 2 * count; i++)
        fprintf(file, "%c,%zu,t%zu,size,B,lower,true,%zu\n", "ab"[i / 2 % 2], 1 + i % 2, i / 2,
                i % 2 ? 1100 + i / 2 : 1000);
    cr_assert_eq(fclose(file), 0);
}

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

Test(output_pitfalls, special_characters_stay_in_one_cell_and_controls_are_made_visible)
{
    write_file("a.csv", "order,test,time\n1,vec<int>|fast,1\n2,vec<int>|fast,2\n1,\"a\x1b[2J\a\nb\",1\n");
    const char *markdown = output_of("benchtop report a.csv --format markdown");
    const char *text = output_of("benchtop report a.csv");
    expect_part(markdown, "Metric: time");
    expect_part(markdown, "| vec\\<int\\>\\|fast | 1 | 2 |");
    expect_part(markdown, "| a\\\\x1b\\[2J\\\\x07\\\\nb | 1 |  |");
    expect_part(text, "a\\x1b[2J\\x07\\nb");
    cr_expect(!strpbrk(markdown, "\x1b\a") && !strpbrk(text, "\x1b\a"));
}

Test(output_pitfalls, a_size_limit_keeps_the_summary_and_the_worst_rows_and_counts_the_rest)
{
    write_regressions("a.csv", 5000);
    const char *text = output_of("benchtop report a.csv --format markdown --max-bytes 65536 --sort test");
    const size_t kept = count_of(text, "| ▲ |");
    cr_expect(strlen(text) <= 65536 && strlen(text) > 65536 - 120, "%zu bytes", strlen(text));
    cr_expect_eq(count_of(text, "▲ 2500 regressed"), 2);
    cr_expect_eq(count_of(text, "\n|"), count_of(text, "|\n"));
    expect_part(text, arena_printf(&scratch, "\n%zu rows left out", 5000 - kept));
    for (size_t i = 5000 - kept; i < 5000; i++)
        expect_part(text, arena_printf(&scratch, "| t%zu |", i));
    cr_expect_lt(strstr(text, "| t4996 |"), strstr(text, "| t4998 |"));
}

Test(output_pitfalls, no_limit_is_passed_in_any_format)
{
    static const char *const formats[] = {"text --color", "markdown", "csv", "json"};
    write_regressions("a.csv", 20);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *command = arena_printf(&scratch, "benchtop report a.csv --format %s", formats[i]);
        const char *whole = output_of("%s", command);
        expect_text(output_of("%s --max-bytes %zu", command, strlen(whole)), whole);
        for (size_t limit = strlen(whole) - 1; limit > 40; limit /= 2) {
            const struct outcome outcome = shell("%s --max-bytes %zu 2>&1 >out", command, limit);
            const char *text = read_file("out", NULL);
            cr_expect_leq(strlen(text), limit);
            expect_part(arena_printf(&scratch, "%s%s", outcome.out, text),
                        outcome.status ? "is too small" : "left out to fit");
        }
    }
}

Test(output_pitfalls, what_programs_get_within_a_limit_is_still_valid)
{
    write_regressions("a.csv", 100);
    cJSON *root = cJSON_Parse(output_of("benchtop report a.csv --format json --max-bytes 4000"));
    const int kept = cJSON_GetArraySize(cJSON_GetObjectItem(root, "rows"));
    cr_expect_gt(kept, 0);
    expect_near(
        cJSON_GetNumberValue(cJSON_GetObjectItem(cJSON_GetObjectItem(root, "summary"), "rows_left_out")),
        100 - kept);
    cJSON_Delete(root);
    cr_expect(starts_with(columns_of("machine test", "report a.csv --max-bytes 1000 --sort -current"),
                          "b|t99\na|t98\n"));
}

Test(output_pitfalls, a_tight_limit_gets_one_line_of_totals_and_the_gate_still_judges_every_row)
{
    write_regressions("a.csv", 100);
    const struct outcome outcome = shell("benchtop report a.csv --max-bytes 90 --fail-on regressed");
    expect_text(outcome.out,
                "Gate failed: 100 regressed.\n\n100 rows left out to fit in 90 bytes, the mildest first.\n");
    expect_text(output_of("benchtop report a.csv --max-bytes 90"),
                "▲ 100 regressed\n\n100 rows left out to fit in 90 bytes, the mildest first.\n");
    cr_expect_eq(outcome.status, 1);
    expect_refusal("benchtop report a.csv --max-bytes 20", "--max-bytes 20 is too small");
}

Test(output_pitfalls, a_limit_keeps_the_rows_that_trip_the_gate_before_larger_ones_that_do_not)
{
    write_regressions("a.csv", 100);
    output_of("benchtop import a.csv && benchtop set mute true --test t99 && "
              "benchtop triage a@2 --test t98 --state expected");
    const char *text = shell("benchtop report --all --max-bytes 1500 --fail-on regressed").out;
    expect_part(text, " t97 ");
    expect_no_part(text, " t98 ");
    expect_no_part(text, " t99 ");
}

Test(output_pitfalls, a_limit_counts_the_rows_of_side_by_side_columns_once)
{
    output_of("for n in 1 2 3; do (echo test,code_size; seq 50 | sed \"s/.*/t&,${n}000/\") >$n.csv; done");
    const char *text = output_of("benchtop compare 1.csv 2.csv 3.csv --max-bytes 1500");
    cr_expect_gt(count_of(text, "\nt"), 0);
    expect_part(text, arena_printf(&scratch, "\n%zu rows left out", 50 - count_of(text, "\nt")));
}

Test(output_pitfalls, the_first_run_stays_the_reference_and_verdicts_need_no_colour)
{
    output_of(
        "for n in 10 8 12; do (echo test,time; for f in 00 01 02 03 04 05; do echo \"t,$n.0$f ms\"; done) "
        ">$n.csv; done");
    const char *text = output_of("benchtop compare 10.csv 8.csv 12.csv --aggregate min >out && cat out");
    expect_part(text, "8.csv against 10.csv\n▼ 1 improved");
    expect_part(text, "12.csv against 10.csv\n▲ 1 regressed");
    expect_part(text, "▼   -20%");
    expect_part(text, "▲   +20%");
    expect_no_part(text, "\x1b");
}

Test(output_pitfalls, a_gate_has_one_status_for_regressions_and_another_for_trouble)
{
    static const struct {
        const char *arguments;
        int status;
        const char *message;
    } cases[] = {
        {"report same.csv", 0, ""},
        {"report 256.csv", 1, "--fail-on found 256 regressed"},
        {"256.csv -o out.md", 1, "--fail-on found 256 regressed"},
        {"report cut.json", 2, "cut.json"},
        {"report same.csv cut.json", 2, "cut.json"},
        {"report 256.csv cut.json", 2, "cut.json"},
        {"compare same.csv missing.csv", 2, "missing.csv"},
        {"report 256.csv -o no/such/folder", 2, "cannot write"},
        {"report 256.csv --filter nothing", 2, "no test matches --filter"},
        {"report broken.csv", 2, "no test in the latest run on default has results at both order 2 and"},
        {"report broken.csv --fail-on failed", 1, "--fail-on found 1 failed"},
        {"report", 2, "holds no runs"},
    };
    write_regressions("256.csv", 256);
    write_file("same.csv", "order,test,time\n1,a,5\n2,a,5\n");
    write_file("broken.csv", "order,test,time\n1,a,5\n2,a,fail\n");
    write_file("cut.json", "{\"benchmarks\": [{");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct outcome outcome = shell("benchtop %s --fail-on regressed", cases[i].arguments);
        cr_expect_eq(outcome.status, cases[i].status, "%s", cases[i].arguments);
        expect_part(outcome.err, cases[i].message);
    }
}

/* The script is the manual's. Commit 7 is the first slow one; 4 writes rubbish, and 5 too few samples. */
Test(output_pitfalls, git_bisect_finds_the_slow_commit_and_skips_those_that_cannot_be_judged)
{
    if (shell("git --version").status)
        cr_skip_test("needs git");
    write_file("judge.sh", "sh bench >new.csv || exit 125\n"
                           "gate() {\n"
                           "    benchtop compare ../good.csv new.csv --threshold 10 --fail-on $1\n"
                           "}\n"
                           "gate regressed,unsure,suspect && exit 0\n"
                           "gate regressed; test $? = 1 && exit 1\n"
                           "exit 125\n");
    output_of(
        "git init -q repo && cd repo && for n in 1 2 3 4 5 6 7 8; do\n"
        "    echo \"echo test,time; printf 'parse,$((n < 7 ? 20 : 30)).%%s\\n' 0 1 2 3 4 5 # $n\" >bench\n"
        "    test $n != 1 || sh bench >../good.csv\n"
        "    test $n != 4 || echo 'echo rubbish' >bench\n"
        "    test $n != 5 || echo 'echo test,time; echo parse,23' >bench\n"
        "    git add bench && git -c user.name=test -c user.email=test@example.com commit -qm $n\n"
        "done");
    const char *log =
        output_of("cd repo && git bisect start HEAD HEAD~7 >&2 && git bisect run sh ../judge.sh >&2 && "
                  "git log -1 --format=%%s refs/bisect/bad && git bisect log");
    cr_expect(starts_with(log, "7\n"), "%s", log);
    expect_part(log, "git bisect skip");
}
