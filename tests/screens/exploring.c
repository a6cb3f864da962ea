/* The Report, Test and Runs screens, on made-up results whose figures are easy to check. */
#include <string.h>

#include "tests/support/noise.h"
#include "tests/support/tmux.h"

static const char results[] =
    "order,test,metric,value,unit\n"
    "1,zip,time,10,s\n1,zip "
    "(max),time,20,s\n1,apple,time,10,s\n1,mango,time,10,s\n1,calm,time,5,s\n1,zip,size,100,B\n"
    "2,zip,time,10,s\n2,zip "
    "(max),time,20,s\n2,apple,time,20,s\n2,mango,time,10,s\n2,calm,time,5,s\n2,zip,size,100,B\n"
    "3,zip,time,20,s\n3,zip "
    "(max),time,20,s\n3,apple,time,22,s\n3,mango,time,8,s\n3,calm,time,5,s\n3,zip,size,105,B\n";

static void start(int width, int height, const char *arguments)
{
    write_file("a.csv", results);
    tmux_start(width, height, arena_printf(&scratch, "benchtop --rule lnt %s", arguments));
    see("? help");
}

SCREEN_SUITE(exploring);

Test(exploring, the_first_screen_is_the_answer)
{
    start(80, 24, "a.csv");
    const char *screen = see("3 against 2  baseline 1\n▲ 3 regressed  ▼ 1 improved  2 unchanged\n"
                             "▲ zip\n▲ apple\n▲ zip\n▼ mango\n── zip ─\ntime: regressed");
    expect_part(line_with(screen, "apple"), "20.0 s   22.0 s    +10%");
    expect_part(line_with(screen, "mango"), "▇▇▁");
    expect_no_part(screen, "calm");
    press("a");
    see("calm");
    press("q");
    see("exit status 0");
}

Test(exploring, sorting_leaves_the_cursor_on_its_row)
{
    start(80, 24, "a.csv");
    press("j [");
    see("Change↑\n-20%\n+5.0%\n+10%\n+100%\n── apple\n3/4");
    press("h h h ]");
    see("Test↓\nzip\nzip\nmango\napple\n── apple\n4/4");
    press("s / Current Enter Enter");
    see("Current↓\n105 B\n22.0 s\n20.0 s\n8.00 s");
    press("s g Enter");
    see("+100%\n+10%\n+5.0%\n-20%");
}

Test(exploring, the_filter_is_live_and_counts_follow_it)
{
    start(80, 24, "a.csv");
    press("'&' a");
    expect_no_part(see("▲ 1 regressed  ▼ 1 improved\napple\nmango\nfilter: a"), "zip");
    press("p Enter");
    expect_no_part(see("apple\n? help\nfilter: ap"), "mango");
    press("'&' C-u '^calm$'");
    see("1 unchanged\ncalm");
    press("x");
    see("No row is left");
    press("Escape");
    see("apple\n? help\nfilter: ap ");
    press("Escape");
    see("zip\nmango");
}

Test(exploring, search_goes_round_and_finds_folded_rows)
{
    start(80, 24, "a.csv");
    press("/ zip Enter n");
    see("── zip ─\nsize: regressed");
    press("n");
    see("── zip ─\ntime: regressed");
    press("/ calm Enter");
    see("── calm ─\ntime: unchanged");
    press("/ nowhere Enter");
    see("Nothing matches \"nowhere\"");
}

Test(exploring, menus_choose_the_metric_and_the_verdicts)
{
    start(80, 24, "a.csv");
    press("m / size Enter Enter");
    expect_no_part(see("1 regressed  only size\n105 B"), "apple");
    press("m g Enter v / improved Enter Enter");
    expect_no_part(see("mango\n1/1"), "apple");
}

Test(exploring, orders_can_be_walked_and_the_reference_swapped)
{
    start(80, 24, "a.csv");
    press("x");
    see("against baseline\nBaseline\napple\n+120%");
    press("x '<'");
    see("2 against 1\napple\n+100%");
    press("'<' '<'");
    see("default  1  \n6 added\nThis is the oldest order");
    press(": res Enter");
    see("3 against 2");
}

Test(exploring, the_runs_screen_chooses_what_is_compared)
{
    start(80, 24, "a.csv");
    press("4");
    see("3 runs in 3 orders, sorted by number\ncurrent\nprevious\nbaseline\nsource=a.csv");
    press("j b j p 1");
    see("3 against 1  baseline 2\napple\n+120%");
    press("4 k Enter");
    see("2 against 1\nEnter test");
}

Test(exploring, a_test_with_one_sample_shows_its_history_and_relatives)
{
    start(160, 45, "a.csv");
    press("Enter");
    see("zip  time  lower is better\n▲ regressed +100% against previous\nHistory: 3 orders\n20 s ┤\n10 s "
        "┤\n"
        "Related\nsize\nzip (max)");
    press("h");
    see("◆ 2  10.00 s");
    press("Enter");
    see("2 against 1\n= unchanged 0% against previous");
    press("Tab");
    see("zip (max)  time  lower is better");
    press("q");
    see("Enter test");
}

/* The figures are those of tests/analysis/stats.c. */
Test(exploring, a_test_shows_its_statistics_outliers_and_every_sample)
{
    write_file("s.csv", "order,test,value,unit\n1,t,1,s\n2,t,9,s\n2,t,2,s\n2,t,4,s\n2,t,4,s\n2,t,5,s\n2,t,4,"
                        "s\n2,t,7,s\n2,t,5,s\n");
    start(160, 45, "s.csv");
    press("Enter");
    const char *screen = see("Samples in the order taken\nDistributions\nStatistics\nRaw values in s");
    expect_part(screen, "8  2.000 s  4.500 s  5.000 s  9.000 s  2.138 s  500.0 ms  43%         1");
    expect_part(screen, "9○ 2  4  4  5  4  7  5");
    tmux_resize(80, 24);
    press("G");
    see("MAD\n500.0 ms\nRaw values in s\n9○ 2");
}

Test(exploring, ten_thousand_samples_can_all_be_reached)
{
    output_of("(echo order,test,value; echo 1,t,1; seq 10001 20000 | sed s/^/2,t,/) >many.csv");
    start(80, 24, "many.csv");
    press("Enter");
    see("n=10000, 10001 to 20000");
    press("j j j");
    see("current  n=10000\n15.0k ± 19%");
    press("G");
    see("19999  20000\n   end");
}

Test(exploring, help_lists_the_keys_of_the_screen)
{
    start(160, 45, "a.csv");
    press("'?'");
    see("choose the metric\n:metric");
    press("q Enter F1");
    expect_no_part(see("the cursor to the order before"), "choose the metric");
}

Test(exploring, a_row_is_copied_and_a_table_is_written)
{
    start(80, 24, "a.csv");
    press("j y");
    see("Sent 1 row");
    expect_part(tmux("show-buffer"), "| apple | time | 20.0 s | 22.0 s | +10% |");
    press("w out.csv Enter");
    see("Wrote 4 rows");
    expect_part(read_file("out.csv", NULL), "default,3,previous,mango,time,s,improved,10,8,-20,");
    press("w a.csv Enter");
    see("Cannot write a.csv");
    expect_text(read_file("a.csv", NULL), results);
}

Test(exploring, an_empty_cache_says_how_to_fill_it_and_reloads)
{
    start(80, 24, "");
    see("benchtop import PATH\nbenchtop demo");
    output_of("benchtop import a.csv");
    press("R");
    see("3 against 2\napple");
}

Test(exploring, a_run_that_was_replaced_meanwhile_asks_for_a_reload)
{
    write_file("a.csv", results);
    output_of("benchtop import a.csv");
    start(80, 24, "");
    output_of("printf 'order,test,value,unit\\n3,zip,30,s\\n' | benchtop import --merge replace -");
    press("=");
    see("apple\nreloads");
    press("R");
    see("30.0 s    3.0x");
}

Test(exploring, files_open_side_by_side_whatever_machines_they_name)
{
    write_file("old.csv", "machine,test,time\nlaptop,a,8\n");
    write_file("new.csv", "machine,test,time\nserver,a,12\n");
    write_file("next.csv", "test,time\na,4\n");
    tmux_start(80, 24, "benchtop old.csv new.csv; benchtop compare old.csv new.csv next.csv --explore");
    see("new.csv against old.csv\n+50%\nmachine laptop → server");
    press("q");
    see("3 columns  against old.csv\nnext.csv\n+50%\n-50%");
    press("1");
    see("A: old.csv  B: new.csv  C: next.csv\nB vs A\nC vs A\n+50%\n-50%");
    press("'>' Enter");
    see("-50% against old.csv\nMedians side by side");
}

Test(exploring, record_and_replay_names_differ_at_80_columns_and_show_their_parameters)
{
    start(80, 30, "\"$SAMPLES\"/sycl --all --sort test");
    char *lines = arena_copy(&scratch, strchr(strstr(see("Test↑\n1/12"), "Test↑"), '\n') + 1);
    struct texts names = {0};
    const char *heading = "";
    for (int i = 0; i < 12; i++) {
        if (starts_with(lines, "  record_and"))
            heading = strsep(&lines, "\n");
        char *name = trim(strchr(strsep(&lines, "\n"), ' ')), *end = strstr(name, "  ");
        cr_assert(end, "%s", name);
        *end = '\0';
        texts_add_once(&scratch, &names, arena_printf(&scratch, "%s %s", heading, name));
        cr_expect_eq(strstr(name, "emulate") != NULL, i % 2 == 1, "%s", name);
    }
    cr_expect_eq(names.count, 12, "%s", texts_join(&scratch, &names, "\n"));
    press("G Enter G");
    see("group: RecordGraph medium\nAppendCopy=10\nemulate=1");
}

Test(exploring, what_went_wrong_in_reading_stays_in_sight)
{
    write_file("a.csv", results);
    output_of("mkdir d && cp a.csv d && : >d/empty.json");
    tmux_start(80, 24, "benchtop ./d");
    see("apple\nempty.json:1:1: the file is empty");
    press("Q");
    see("exit status 2");
}

Test(exploring, a_named_file_that_cannot_be_read_opens_no_screen)
{
    write_file("empty.csv", "");
    write_file("a.csv", results);
    tmux_start(80, 24, "benchtop a.csv empty.csv");
    expect_no_part(see("empty.csv:1:1: the file is empty\nexit status 2"), "apple");
}

Test(exploring, the_demo_has_the_spec_machine_too_and_leaves_the_cache_alone)
{
    start(80, 24, "demo");
    see("gcc-O2  37b1351 (30 May) against aee98ad");
    press("M / llvm Enter Enter");
    see("49 regressed");
    output_of("test ! -e .local");
}

Test(exploring, a_key_lists_the_rows_that_a_shift_stands_for)
{
    simulate_history("old.csv", (struct history_plan){12, 1, 10, 0.003, .seed = 1});
    simulate_history("new.csv", (struct history_plan){12, 1, 10, 0.003, .seed = 2, .scale = 1.3});
    tmux_start(120, 40, "benchtop old.csv new.csv");
    expect_no_part(see("This line stands for 12 rows (z lists them).\nNo test stands out"), "t11");
    press("z");
    expect_no_part(see("t11"), "stands for");
    press("z");
    see_no("t11");
    press("/ t11 Enter");
    see("── t11 ─\ntime: regressed");
}

Test(exploring, a_shift_that_stands_for_all_rows_can_be_triaged)
{
    simulate_history("old.csv", (struct history_plan){12, 1, 10, 0.003, .seed = 1});
    simulate_history("new.csv", (struct history_plan){12, 1, 10, 0.003, .seed = 2, .scale = 1.3});
    output_of("sed -i 's/^1,/2,/' new.csv && benchtop import old.csv new.csv");
    tmux_start(120, 40, "benchtop");
    see("stands for 12 rows");
    press("t");
    see("Triage this order");
    output_of("benchtop triage @2 --state expected --note 'new compiler'");
    expect_part(output_of("benchtop report --fail-on regressed"),
                "(--all lists them).  expected: new compiler");
}
