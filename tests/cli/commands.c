/* The command line as scripts rely on it. */
#include <string.h>

#include "tests/support/tsv.h"
#include "ui/cli/dispatch.h"

static void set_up(void)
{
    scratch_open();
    write_file("a.csv", "order,test,time,size\n1,slow,8,100\n1,same,4,100\n2,slow,8,100\n2,same,4,50\n3,slow,"
                        "16,100\n3,same,4,50\n");
}

TestSuite(commands, .init = set_up, .fini = scratch_close, .timeout = TEST_TIMEOUT_SECONDS);

Test(commands, the_columns_for_programs_keep_their_names_and_places)
{
    static const char *const cases[][2] = {
        {"report", "machine,order,against,test,metric,unit,verdict,reference,current,change_pct,noise_pct,n_"
                   "reference,n_current,why,reference_order,standing"},
        {"export",
         "machine,order,run,time,test,metric,unit,better,exact,status,hash,value,statistic,n,stddev"},
        {"history slow",
         "machine,order,run,time,test,metric,unit,better,exact,status,hash,value,statistic,n,stddev"},
        {"list machines", "machine,orders,runs,first_order,last_order,sorted_by"},
        {"list runs", "machine,order,run,time,tests,samples,format,source"},
        {"list tests", "machine,test,metric,unit,runs,first_order,last_order"},
        {"list metrics", "machine,metric,title,unit,better,exact,tests"},
        {"list parameters", "machine,order,run,scope,key,value"},
        {"import", "files,bad_files,runs,samples,schemas,known_runs,replaced_runs"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect(starts_with(output_of("benchtop %s a.csv --format csv", cases[i][0]), cases[i][1]), "%s",
                  cases[i][0]);
}

Test(commands, people_get_unchanged_rows_on_request_and_programs_always)
{
    expect_no_part(output_of("benchtop report --rule lnt a.csv --metric time"), "same");
    expect_part(output_of("benchtop report --rule lnt a.csv --metric time --all"), "same");
    expect_text(
        columns_of("against test verdict", "report --rule lnt a.csv --metric time"),
        "previous|slow|regressed\nprevious|same|unchanged\nbaseline|slow|regressed\nbaseline|same|unchanged");
}

Test(commands, without_a_terminal_the_explorer_prints_the_report)
{
    expect_text(output_of("benchtop a.csv"), output_of("benchtop report a.csv"));
    expect_part(output_of("benchtop demo --rule lnt"), "▲ 49 regressed  ▼ 78 improved");
}

Test(commands, options_stand_anywhere_and_are_never_abbreviated)
{
    expect_text(output_of("benchtop --format=CSV report a.csv"),
                output_of("benchtop report a.csv --format csv"));
    expect_refusal("benchtop report a.csv --form csv", "did you mean \"--from\" or \"--format\"?");
    expect_refusal("benchtop report a.csv --filter", "--filter needs a value");
    expect_refusal("benchtop report a.csv --filter --all", "--filter needs a value");
    expect_refusal("benchtop export a.csv --rule lnt", "--rule does not apply to export");
}

Test(commands, a_mistake_is_answered_with_what_would_work)
{
    static const char *const cases[][2] = {
        {"diff", "`benchtop --help` lists the commands"},
        {"results", "say ./results"},
        {"report a.csv --metric speed", "there are size, time"},
        {"report a.csv --machine other", "there is default"},
        {"report a.csv --sort speed", "there are machine, order"},
        {"report a.csv --format xml", "not one of text, markdown, csv, tsv, json"},
        {"report a.csv --fail-on slower", "not one of failed, regressed"},
        {"report a.csv --threshold much", "expected a percentage"},
        {"report a.csv --filter '('", "not a regular expression"},
        {"report", "benchtop import PATH"},
        {"history s a.csv", "several tests match \"s\": same, slow"},
        {"list things", "machines, runs, tests"},
        {"report missing.csv", "missing.csv: No such file"},
    };
    output_of("mkdir results");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(arena_printf(&scratch, "benchtop %s", cases[i][0]), cases[i][1]);
}

Test(commands, a_gate_fails_on_its_verdicts_and_never_passes_on_nothing)
{
    static const struct {
        const char *options;
        int status;
    } cases[] = {
        {"", 0},
        {"--fail-on regressed", 1},
        {"--fail-on failed,improved", 0},
        {"--fail-on improved --against baseline", 1},
        {"--fail-on improved --against baseline --current 2", 1},
        {"--fail-on regressed --filter same", 0},
        {"--fail-on regressed --filter nothing", 2},
        {"--fail-on regressed --current 1", 2},
        {"--fail-on regressed --previous 3", 2},
        {"--fail-on regressed missing.csv", 2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_eq(shell("benchtop report --rule lnt a.csv %s", cases[i].options).status, cases[i].status,
                     "%s", cases[i].options);
}

Test(commands, rows_sort_by_value_in_either_direction)
{
    expect_text(columns_of("value", "history slow a.csv --metric time --sort -value"), "16\n8\n8");
    expect_text(columns_of("metric value", "export a.csv --order 3 --sort value"),
                "time|4\ntime|16\nsize|50\nsize|100");
}

Test(commands, history_draws_a_chart_and_a_row_for_each_order)
{
    const char *text = output_of("benchtop history SLO a.csv --metric time");
    expect_part(text, "16 ┤");
    expect_part(text, "+100%");
}

Test(commands, output_goes_to_a_file_but_never_over_the_data)
{
    output_of("benchtop report a.csv -o out.json && benchtop --db c.db import a.csv");
    expect_text(read_file("out.json", NULL), output_of("benchtop report a.csv --format json"));
    expect_refusal("benchtop export a.csv -o ./a.csv", "would overwrite");
    expect_refusal("mkdir d && cp a.csv d && benchtop export d -o d/a.csv", "would overwrite");
    expect_refusal("benchtop export - -o a.csv <a.csv", "would overwrite");
    expect_refusal("benchtop --db c.db export -o c.db", "would overwrite");
    expect_refusal("benchtop export a.csv -o no/such/folder", "cannot write");
    expect_refusal("benchtop export a.csv >&-", "cannot write");
}

Test(commands, help_has_examples_and_fits_80_columns)
{
    for (size_t i = 0; !i || commands[i - 1]; i++) {
        const char *help = output_of("benchtop %s --help", i ? commands[i - 1]->name : "--all");
        expect_part(help, "Examples:\n  benchtop");
        for (const char *line = help; *line; line += strcspn(line, "\n") + 1)
            cr_expect_leq(strcspn(line, "\n"), 80, "%.90s", line);
    }
    expect_text(output_of("benchtop --version"), "benchtop " BENCHTOP_VERSION "\n");
}

Test(commands, the_manual_has_every_command_and_flag)
{
    const char *overview = output_of("cat \"$TESTS\"/../man/benchtop.1");
    const char *manual = output_of("cat \"$TESTS\"/../man/*.1");
    for (const struct command *const *command = commands; *command; command++)
        expect_part(overview, arena_printf(&scratch, " Cm %s", (*command)->name));
    for (const struct flag *flag = flags; flag->name; flag++)
        expect_part(manual, arena_printf(&scratch, "Fl %s", flag->name + 1));
}
