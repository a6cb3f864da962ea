/* The Test screen's verdict, history and distributions. */
#include <string.h>

#include "tests/support/charted_results.h"
#include "tests/support/tmux.h"

SCREEN_SUITE(test_charts);

static void open_march(const char *arguments)
{
    write_march_results("m.csv");
    tmux_start(80, 24, arena_printf(&scratch, "benchtop history %s m.csv --explore", arguments));
}

/* Opens the test "t", whose samples are given in ms for each order, with spaces between them. */
static void open_orders(int width, int height, const char *const *orders, size_t count)
{
    struct texts lines = {0};
    *PUSH(&scratch, &lines) = "order,test,value,unit";
    for (size_t i = 0; i < count; i++)
        for (char *rest = arena_copy(&scratch, orders[i]); rest;)
            *PUSH(&scratch, &lines) = arena_printf(&scratch, "%zu,t,%s,ms", i + 1, strsep(&rest, " "));
    write_file("t.csv", texts_join(&scratch, &lines, "\n"));
    tmux_start(width, height, "benchtop history t t.csv --explore");
}

Test(test_charts, the_first_page_has_the_verdict_its_date_the_history_and_both_sides)
{
    open_march("stepped");
    const char *screen =
        see("▲ regressed\n→ 150 ms  since 28 Mar 2025\nHistory: 28 orders\nunchanged up to 12\n"
            "1 Mar 2025\n28 Mar\nDistributions\nprevious n=12\ncurrent  n=12\n? help");
    expect_part(line_with(screen, "└"), "▲+");
    expect_no_part(screen, "P opens");
}

Test(test_charts, a_change_since_the_reference_is_dated_by_its_step)
{
    open_march("stepped");
    see("◆ r28");
    press("H c H h p");
    see("▲ regressed\nsince 11 Mar 2025");
}

Test(test_charts, an_unchanged_test_has_no_date_and_an_axis_that_fits_its_noise)
{
    open_march("steady");
    expect_no_part(see("= unchanged\nHistory: 28 orders\n102 ms ┤\n98 ms ┤\n└"), "since");
}

Test(test_charts, the_cursor_reads_out_its_order_and_zooming_follows_it)
{
    open_march("stepped");
    see("◆ r28  28 Mar 2025 12:00  150.0 ms");
    press("H H h");
    see("◆\n└\n◆ r7  7 Mar 2025 12:00");
    press("+ +");
    expect_no_part(see("History: 8 of 28 orders\n◆\n└\n◆ r7"), "28 Mar\n");
}

Test(test_charts, a_warm_up_and_two_modes_are_named_on_the_first_page)
{
    open_orders(80, 24,
                (const char *[]){"200 150 130 100 101 99 100 101 99 100 101 99",
                                 "100 150 101 99 151 100 102 149 98 100 152 148"},
                2);
    see("Samples in the order taken\n═\nDistributions\nprevious warm-up: the first 3 samples, at +50\n"
        "current  two modes: 7 samples near 100.0 ms, 5 near 150.0 ms");
}

Test(test_charts, a_far_outlier_is_counted_and_is_an_arrow_until_the_axis_reaches_it)
{
    open_orders(80, 24, (const char *[]){"100 101 99 100 101 99", "100 101 99 105 100 101 99 100"}, 2);
    expect_part(line_with(see("current  ○ 1 outlier, at +5"), "current  n=8"), "›");
    press("o");
    expect_part(line_with(see_no("o fits all"), "current  n=8"), "○");
}

Test(test_charts, single_samples_get_no_panels_about_samples)
{
    open_orders(160, 45, (const char *[]){"100", "120"}, 2);
    const char *screen = see("History: 2 orders\n◆ 2  120.0 ms");
    static const char *const panels[] = {"Distributions", "Statistics", "Samples in", "Cumulative",
                                         "Related"};
    for (size_t i = 0; i < COUNT_OF(panels); i++)
        expect_no_part(screen, panels[i]);
}

Test(test_charts, a_far_value_stands_at_the_edge_until_it_is_asked_for)
{
    open_orders(
        80, 24,
        (const char *[]){"10", "10.2", "9.9", "10.1", "10", "9.8", "10.1", "10", "10.2", "10", "9.9", "570"},
        12);
    see("1 off the axis: o fits all\n570.0 ms ↑");
    press("o");
    expect_no_part(see("log scale\n100 ms ┤\n10 ms ┤"), "570.0 ms ↑");
}

Test(test_charts, levels_far_apart_get_a_logarithmic_axis)
{
    output_of(
        "(echo order,test,value,unit; for i in $(seq 30); do "
        "echo $i,t,$((i < 10 ? 1200 + i %% 3 : i < 20 ? 12000 + i %% 3 : 330 + i %% 3)),MiB; done) >t.csv");
    tmux_start(80, 24, "benchtop history t t.csv --explore");
    expect_no_part(see("log scale\n10 GiB ┤\n1 GiB ┤\n└"), " 0 GiB");
}

Test(test_charts, two_files_go_by_what_differs_in_their_paths)
{
    output_of("mkdir results");
    write_file("results/python-default.csv", "test,value,unit\nt,10,s\nt,11,s\n");
    write_file("results/python-nogil.csv", "test,value,unit\nt,20,s\nt,21,s\n");
    tmux_start(80, 24, "benchtop results/python-default.csv results/python-nogil.csv");
    see("? help");
    press("Enter");
    expect_no_part(
        strstr(
            see("against python-default.csv\nMedians side by side\n…default…\n…nogil…\n◆ python-nogil.csv"),
            "against"),
        "results/");
}

Test(test_charts, a_test_with_profiles_mentions_their_key)
{
    tmux_start(80, 24, "benchtop demo");
    see("? help");
    press("Enter");
    see("parse/stack_traces\nP opens its profiles\nHistory");
}
