/* The Compare and Machines screens and overlaid charts, on made-up results. */
#include "tests/support/simulate.h"
#include "tests/support/tmux.h"

static void start(const char *arguments)
{
    write_file("a.csv", "machine,order,test,time,unit\ny,7,zip,5,s\ny,7,tar,8,s\ny,8,zip,2,s\ny,8,tar,8,s\n"
                        "x,1,zip,10,s\nx,1,tar,8,s\nx,2,zip,20,s\nx,2,tar,4,s\nx,3,zip,40,s\nx,3,tar,8,s\n"
                        "x,4,zip,10,s\nx,4,tar,32,s\n");
    tmux_start(80, 24, arena_printf(&scratch, "benchtop import a.csv && benchtop %s", arguments));
    see("? help");
}

SCREEN_SUITE(comparing);

Test(comparing, the_last_orders_scroll_sort_and_take_another_reference)
{
    start("--rule lnt --machine x");
    press("2");
    const char *screen = see("x  4 orders  against 1\nmore or fewer orders\ntar\nzip\ngeomean time");
    cr_expect(ends_with(line_with(screen, "geomean"), " +100%"), "%s", screen); /* of 4 and 1 */
    press("h r");
    see("against 3\n3 is the reference");
    press("'$' '[' g");
    see("4↑\nzip\n▼\n-75%\ntar\n▲\n4.0x\n4: 10.0 s, improved. -75%");
    press("y");
    see("Sent 1 row");
    expect_part(tmux("show-buffer"), "| zip | time | 10.0 s | ▼ | -75% | 20.0 s |");
    press("- -");
    see("2 orders  against 3");
    press("Enter");
    see("x  4 against 3\n›  Test");
}

Test(comparing, marks_of_several_machines_outlast_a_reload)
{
    start("--rule lnt --machine x");
    press("4 j Space j Space Space");
    see("3 marked");
    press("2 R");
    see("against x@1\nx@3\ny@8\n4.0x\n-80%");
    press("'&' tar Enter w out.csv Enter");
    see("Wrote 2 rows");
    expect_part(read_file("out.csv", NULL), "tar,time,s,x@1,8,,,x@3,8,unchanged,0,y@8,8,unchanged,0");
    press("4 - 2");
    see("4 orders");
}

Test(comparing, many_columns_are_judged_between_keys_and_scroll)
{
    simulate_reports("many", 20, 300, 1);
    tmux_start(80, 24, "benchtop compare --last 20 --explore ./many");
    see("20 orders  against 1\n‹");
    see_no("judging");
    press("'^' l");
    expect_no_part(see("›\n2: "), "‹");
}

Test(comparing, a_menu_offers_the_parameters)
{
    tmux_start(80, 24, "benchtop \"$SAMPLES\"/sycl");
    see("? help");
    press("2 p");
    see("12 tests: 0, 1");
    press("/ emulate Enter Enter");
    see("by emulate  against emulate=0\nemulate=1\ngeomean\n1/6");
    press("Enter");
    see("›  Test\nRec, emulate");
}

Test(comparing, the_overview_counts_each_machines_verdicts_and_opens_its_report)
{
    start("--rule lnt --machine x");
    press("M");
    const char *screen = see("Worse  Better\n▲1     ▼1\n▼1\n-37%"); /* the root of 2/5 and 1 */
    expect_part(line_with(screen, "-37%"), "▇▁");
    expect_no_part(line_with(screen, "-37%"), "▲");
    press("j Enter");
    see("y  8 against 7\nEnter test");
}

Test(comparing, the_chart_takes_other_machines_and_tests)
{
    start("history zip --machine x --with tar --explore");
    see("A: zip = 10.00 s  B: tar = 32.00 s");
    press("%");
    see("A: zip = 100%  B: tar = 400%");
    press("0 % a O g Enter");
    see("log scale\nA: x = 10.00 s  B: y");
}

Test(comparing, the_command_lines_filter_chooses_columns_as_it_does_in_print)
{
    write_file("go.txt",
               "BenchmarkSum/n=1 1 10 ns/op\nBenchmarkSum/n=2 1 20 ns/op\nBenchmarkSum/n=3 1 30 ns/op\n");
    tmux_start(80, 24, "benchtop compare --by n --filter 'n=[13]' --explore go.txt");
    expect_no_part(see("by n  against n=1\nn=3\n10.00 ns\n3.0x"), "n=2");
    press("'&' x Escape");
    expect_no_part(see("? help"), "n=2");
    press("Escape");
    see("n=2\nn=3: ");
}

Test(comparing, marked_machines_stand_at_their_newest_common_order_with_their_differences)
{
    write_file("a.csv",
               "machine,order,compiler,test,time,unit\nx,1,gcc,zip,1,s\nx,2,gcc,zip,2,s\nx,3,gcc,zip,9,s\n"
               "y,1,clang,zip,3,s\ny,2,clang,zip,8,s\nz,7,gcc,zip,5,s\n");
    tmux_start(80, 24, "benchtop import a.csv && benchtop --machine x");
    see("? help");
    press("M Space Space 2");
    expect_no_part(see("against x@2\ncompiler gcc → clang\ny@2\n4.0x"), "No order in common");
    press("M G Space 2");
    see("against x@3\nNo order in common\ny@2\nz@7");
}
