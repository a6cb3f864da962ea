/* Which columns a table draws, and how they and the header spell things. */
#include <string.h>

#include "tests/support/grouped_results.h"
#include "tests/support/tmux.h"

SCREEN_SUITE(columns);

#define HASH_A "aaaa111122223333444455556666777788889999"
#define HASH_B "bbbb111122223333444455556666777788889999"

static const char *open_grouped(const char *variables, const char *flags)
{
    write_grouped_results("g.csv");
    tmux_start(80, 24, arena_printf(&scratch, "%s benchtop g.csv %s", variables, flags));
    return see("? help");
}

Test(columns, a_constant_column_is_said_once_and_an_empty_one_not_at_all)
{
    const char *screen = open_grouped("", ""), *titles = line_with(screen, "Previous");
    expect_part(titles, "Metric: time");
    expect_no_part(titles, "Note");
    expect_no_part(titles, "State");
    expect_no_part(line_with(screen, "sixteen"), "time");
}

Test(columns, a_column_that_differs_is_drawn)
{
    write_file("m.csv",
               "order,test,metric,value,unit\n1,a,build,1,s\n1,a,run,1,s\n2,a,build,2,s\n2,a,run,3,s\n");
    tmux_start(80, 24, "benchtop m.csv --rule lnt");
    expect_no_part(see("Metric\n▲ a\nrun\n▲ a\nbuild\n──"), "Metric:");
}

Test(columns, a_sparkline_is_faint_but_for_its_changed_stretch)
{
    open_grouped("", "");
    expect_part(line_with(styled_screen(), "sixteen"), "\x1b[2m▁▁▁▁▁▁▁\x1b[0m\x1b[31m");
    expect_part(line_with(styled_screen(), "four samples"), "\x1b[2m▇▇▇▇▇▇▇\x1b[0m\x1b[36m");
}

Test(columns, without_colour_signs_tell_the_verdicts)
{
    open_grouped("NO_COLOR=1", "");
    see("▲   sixteen\n▼   four");
    expect_no_part(styled_screen(), "\x1b[31m");
    expect_no_part(styled_screen(), "38;5;");
}

Test(columns, with_16_colours_no_other_colour_is_sent)
{
    open_grouped("TERM=screen", "");
    expect_part(line_with(styled_screen(), "sixteen"), "\x1b[31m");
    expect_no_part(styled_screen(), "38;5;");
}

Test(columns, in_ascii_groups_fold_and_sparklines_still_rise)
{
    open_grouped("LC_ALL=C", "");
    press("Tab");
    const char *screen = see("^ > parser_benchmark_large\n^   sixteen\n_______*\nv   four\n*******_");
    for (const char *at = screen; *at; at++)
        cr_assert_lt((uint8_t)*at, 0x80, "%s", screen);
}

Test(columns, the_header_is_one_line_without_the_empty_tabs_whose_keys_stay)
{
    const char *header = line_with(open_grouped("", ""), "8 (8 Mar 2025) against 7");
    expect_part(header, "1 Report  2 Compare 3 Changes 4 Runs");
    expect_no_part(header, " 5");
    press("5");
    see("5 Profiles");
}

Test(columns, compare_fits_five_orders_and_counts_those_out_of_sight)
{
    open_grouped("", "");
    press("2");
    expect_part(line_with(see("‹ 3 more columns"), "Metric: time"), "1        5        6        7        8");
    press("^ l");
    see("3 more columns, 4 rows worse there ›");
}

Test(columns, hashes_keep_their_start_and_files_lose_their_folder)
{
    write_file("h.csv", "commit,date,test,value\n" HASH_A ",2025-03-01,t,1\n" HASH_B ",2025-03-02,t,2\n");
    tmux_start(80, 24, "benchtop h.csv");
    see("? help");
    press("4");
    expect_no_part(see("current   bbbb111122  \nprevious  aaaa111122  "), "…");
    tmux_stop();
    output_of(
        "mkdir results && printf 'test,value\\nt,1\\n' | tee results/old.csv | tr 1 2 > results/new.csv");
    tmux_start(80, 24, "benchtop \"$PWD\"/results/old.csv \"$PWD\"/results/new.csv");
    see("  new.csv against old.csv  ");
}

Test(columns, compare_sorts_by_a_whole_label_that_it_shows_in_short)
{
    write_file("h.csv", "commit,date,test,value\n" HASH_A ",2025-03-01,x,1\n" HASH_A
                        ",2025-03-01,y,5\n" HASH_B ",2025-03-02,x,4\n" HASH_B ",2025-03-02,y,6\n");
    const char *text = output_of("benchtop compare --last 2 h.csv --sort -" HASH_B);
    expect_part(text, " bbbb111 ");
    cr_expect_lt(strstr(text, "\ny "), strstr(text, "\nx "), "%s", text);
}

Test(columns, what_else_changed_leads_with_the_compiler_and_leaves_out_paths)
{
    static const char run[] = "{\"format_version\": \"2\", \"machine\": {\"name\": \"m\"}, \"run\": "
                              "{\"llvm_project_revision\": \"%d\", "
                              "\"a_url\": \"https://example.org/%d\", \"binary\": \"/opt/%d/app\", \"seed\": "
                              "\"7%d\", \"z_compiler\": \"gcc 1%d\"}, "
                              "\"tests\": [{\"name\": \"t\", \"execution_time\": %d}]}";
    for (int i = 1; i <= 2; i++)
        write_file(arena_printf(&scratch, "%d.json", i), arena_printf(&scratch, run, i, i, i, i, i, i));
    const char *line = line_with(output_of("benchtop report 1.json 2.json"), "also changed");
    expect_text(line, "also changed  z_compiler gcc 11 → gcc 12  seed 71 → 72  and 2 more");
}

Test(columns, the_title_names_the_metric_of_the_listed_rows)
{
    const char *text = "order,test,metric,value,unit\n";
    for (int i = 0; i < 60; i++)
        text = arena_printf(&scratch, "%s%d,t%d,time,100,s\n%d,t%d,memory,%d,B\n", text, 1 + i / 30, i % 30,
                            1 + i / 30, i % 30, i < 30 ? 100 : 150);
    write_file("m.csv", text);
    tmux_start(80, 24, "benchtop m.csv --rule lnt");
    see("Test  memory, geomean +50%");
}

Test(columns, labels_that_only_their_ends_tell_apart_stay_whole)
{
    write_file("b.csv", "order,test,value\n20250801a,t,1\n20250801b,t,2\n");
    tmux_start(80, 24, "benchtop b.csv");
    see("? help");
    press("2");
    see("against 20250801a\n20250801a\n20250801b");
}

Test(columns, a_compiler_counts_as_changed_even_if_it_is_a_path)
{
    static const char run[] =
        "{\"format_version\": \"2\", \"machine\": {\"name\": \"m\"}, \"run\": {\"llvm_project_revision\": "
        "\"%d\", \"cc\": \"/bin/%s\"}, \"tests\": [{\"name\": \"t\", \"execution_time\": 1}]}";
    write_file("1.json", arena_printf(&scratch, run, 1, "gcc"));
    write_file("2.json", arena_printf(&scratch, run, 2, "clang"));
    expect_part(output_of("benchtop report 1.json 2.json"), "also changed  cc /bin/gcc → /bin/clang");
}

Test(columns, changes_lists_regressions_that_only_the_newest_order_shows)
{
    open_grouped("", "");
    press("3");
    see("▲4\nprovisional");
}
