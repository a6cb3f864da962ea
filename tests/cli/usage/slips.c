/* A newcomer's slips, the help that mends them, and the first bundle. */
#include "tests/support/tsv.h"
#include "ui/cli/dispatch.h"

SUITE(slips);

static void write_history(void)
{
    write_file("h.csv", "machine,order,test,alloc,time\n"
                        "ci-x86,alpha,sort/random,5,1.5\nci-x86,beta,sort/random,5,1.6\n"
                        "ci-x86,gamma,sort/random,5,1.4\nci-arm,alpha,sort/random,5,2.5\n");
}

Test(slips, the_overview_has_every_command_on_one_screen)
{
    const char *help = output_of("benchtop --help");
    size_t lines = 0;
    for (const char *at = help; *at; at++)
        lines += *at == '\n';
    cr_expect_leq(lines, 23);
    for (const struct command *const *command = commands; *command; command++)
        expect_part(help, arena_printf(&scratch, " %-10s %s", (*command)->name, (*command)->label));
    expect_part(help, "`benchtop --help --all`");
    expect_part(output_of("benchtop --help --all"), "\n  --baseline ORDER");
}

Test(slips, a_mistyped_name_is_refused_with_the_right_one)
{
    static const char *const cases[][2] = {
        {"comapre", "compare"},
        {"report --mahcine x", "--machine"},
        {"report --json", "--format json"},
        {"report --order beta", "--current"},
        {"report --machine ci-x68 --fail-on regressed", "ci-x86"},
        {"report --metric Tmie --fail-on regressed", "time"},
        {"report --current alpha --previous gamam", "gamma"},
        {"report --fail-on regression", "regressed"},
        {"report --sort verdcit", "verdict"},
        {"report h.cvs", "h.csv"},
        {"compare @alpha @btea", "beta"},
        {"compare ci-x68@alpha @beta", "ci-x86"},
        {"history srot/random", "sort/random"},
        {"history sort --with ci-amr", "ci-arm"},
        {"changes --since btea", "beta"},
        {"export --order alpha..gamam", "gamma"},
        {"list machnies", "machines"},
        {"list profiles --machine ci-x68", "ci-x86"},
        {"set treshold 5", "threshold"},
        {"triage @beta --test srot/random --note x", "sort/random"},
        {"remove --machine ci-x68", "ci-x86"},
    };
    write_history();
    output_of("benchtop import h.csv");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(arena_printf(&scratch, "benchtop %s", cases[i][0]),
                       arena_printf(&scratch, "did you mean \"%s\"?", cases[i][1]));
    expect_refusal("benchtop compare alpha beta", "for the order in the cache, write @alpha");
    expect_refusal("benchtop history h.csv", "`benchtop history TEST h.csv`");
    expect_refusal("benchtop export h.csv x.btop", "put -o before its name");
}

Test(slips, a_named_file_that_cannot_be_read_stops_the_command)
{
    static const char *const lines[] = {"",        "report", "compare h.csv vs", "history sort",
                                        "changes", "export"};
    static const char *const bad_paths[] = {"missing.json", "empty.json", "cut.json", "prose.txt", "./bad"};
    write_history();
    output_of(
        ": >empty.json; echo '{\"a\":' >cut.json; echo hello >prose.txt; mkdir bad mixed; cp cut.json bad;"
        "cp empty.json h.csv mixed");
    for (size_t i = 0; i < 2 * COUNT_OF(lines); i++) {
        const char *path = bad_paths[i % COUNT_OF(bad_paths)];
        expect_refusal(arena_printf(&scratch, "benchtop %s h.csv %s", lines[i / 2], path), path);
    }
    const struct outcome folder = shell("benchtop export mixed");
    cr_expect_eq(folder.status, 2);
    expect_part(folder.out, "sort/random");
    cr_expect_eq(shell("benchtop import cut.json h.csv").status, 2);
    expect_part(output_of("benchtop list tests"), "sort/random");
}

Test(slips, history_begins_with_the_headline_metric)
{
    static const char first_line[] = "benchtop history sort --machine ci-x86 h.csv | head -n 1";
    write_history();
    output_of("benchtop set headline time");
    expect_part(output_of(first_line), "time");
    output_of("benchtop set headline alloc");
    expect_part(output_of(first_line), "alloc");
}

Test(slips, list_takes_a_range_of_orders)
{
    write_history();
    expect_text(output_of("benchtop list runs h.csv --order beta..gamma --format csv | cut -d, -f1,2"),
                "machine,order\nci-x86,beta\nci-x86,gamma\n");
}

Test(slips, a_header_that_is_longer_than_the_rows_is_named)
{
    write_file("a.csv", "name,compiler,time\na,gcc\nb,gcc\n");
    expect_refusal("benchtop report a.csv", "the header has 3 fields, but no row has more than 2");
}

Test(slips, a_bundle_of_two_files_opens_on_their_comparison)
{
    /* As a history, these would be two machines with nothing to compare. */
    write_file("old.csv", "machine,order,test,value\nh1,9,a,100\nh1,9,a,101\nh1,9,a,102\nh1,9,a,100.5\n");
    write_file("new.csv", "machine,order,test,value\nh2,8,a,200\nh2,8,a,201\nh2,8,a,202\nh2,8,a,200.5\n");
    output_of("benchtop export \"$PWD/old.csv\" \"$PWD/new.csv\" -o x.btop");
    expect_text(output_of("benchtop x.btop --format csv"),
                output_of("benchtop old.csv new.csv --format csv"));
    expect_part(output_of("benchtop x.btop"), "machine h1");
    expect_text(output_of("benchtop export x.btop"), output_of("benchtop export old.csv new.csv"));
    cr_expect_eq(shell("grep -qF \"$PWD\" x.btop").status, 1);
}

Test(slips, a_run_that_is_in_both_compared_folders_is_in_both_columns_of_their_bundle)
{
    output_of("mkdir old new; for f in old/1:100 old/2:110 new/1:100 new/2:210; do "
              "printf 'machine,order,test,time\\nh,1,a,%%s\\n' ${f#*:} >${f%%:*}.csv; done");
    output_of("benchtop export old new -o x.btop");
    expect_text(columns_of("reference current n_reference n_current", "./x.btop --all"), "105|155|2|2");
    output_of("printf 'machine,order,test,time\\nh,2,b,1\\n' >b.csv; benchtop set alias b --test a");
    expect_no_part(shell("benchtop export old/1.csv b.csv -o z.btop").err, "opens as a history");
    expect_part(shell("cp new/2.csv new/3.csv; benchtop export old new -o y.btop").err, "opens as a history");
}
