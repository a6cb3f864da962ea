/* The names, dates, figures and legends on and around charts. */
#include <string.h>

#include "tests/support/charted_results.h"
#include "tests/support/tmux.h"

SCREEN_SUITE(chart_labels);

Test(chart_labels, only_the_axis_cuts_what_names_share)
{
    write_file("t.csv", "order,test,value,unit\nllvmorg-17.0.1,t,1.00,s\nllvmorg-17.0.2,t,1.01,s\n"
                        "llvmorg-17.0.3,t,1.00,s\nllvmorg-17.0.4,t,2.00,s\n");
    tmux_start(100, 24, "benchtop history t t.csv --explore");
    see("since order llvmorg-17.0.4\n└\n…1\n…4\n◆ llvmorg-17.0.4");
}

/* The orders lie on the 1st and 15th of January to June, but for one. The last label is "15 Jun". */
Test(chart_labels, a_date_out_of_sequence_leaves_the_months_on_the_axis)
{
    for (int32_t late = 0; late < 6; late += 3) {
        struct texts lines = {0};
        *PUSH(&scratch, &lines) = "order,date,test,value,unit";
        for (int32_t i = 0; i < 12; i++)
            *PUSH(&scratch, &lines) = arena_printf(&scratch, "%d,%d-%02d-%02dT00:00:00,t,1,s", i + 1,
                                                   i == late ? 2025 : 2024, 1 + i / 2, 1 + i % 2 * 14);
        write_file("t.csv", texts_join(&scratch, &lines, "\n"));
        expect_text(
            output_of(
                "benchtop history t t.csv | grep -A1 └ | tail -1 | grep -o '[A-Z][a-z]*\\|202.' | xargs"),
            late ? "Jan 2024 Feb Mar Apr May Jun Jun\n" : "Jan 2024 Mar Apr May Jun Jun\n");
    }
}

Test(chart_labels, a_printed_log_axis_keeps_the_band_the_steps_and_the_table)
{
    write_march_results("m.csv");
    const char *text = output_of("benchtop history stepped m.csv --log");
    expect_part(line_with(text, "log scale"), "noise ±");
    expect_part(text, "(11 Mar)");
    expect_part(line_with(text, "Median"), "Change");
}

Test(chart_labels, without_a_value_above_0_a_log_axis_is_linear)
{
    write_file("t.csv", "order,test,value\n1,t,-5\n2,t,-6\n3,t,-7\n");
    const char *text = output_of("benchtop history t t.csv --log");
    expect_part(text, "linear scale, as no value is above 0");
    expect_no_part(text, "↓");
}

/* The samples have a mean of 100 ms and a standard deviation of 10 ms. */
Test(chart_labels, two_files_have_unjoined_medians_and_a_labelled_spread)
{
    write_file("a.csv", "test,value,unit\nt,90,ms\nt,100,ms\nt,110,ms\n");
    write_file("b.csv", "test,value,unit\nt,500.0,ms\nt,500.1,ms\nt,500.2,ms\n");
    tmux_start(80, 24, "benchtop a.csv b.csv");
    see("? help");
    press("Enter");
    expect_no_part(see("Medians side by side\n± standard deviation\n 100 ms ± 10%\n500.1 ms ± 0.02%\n"
                       "Enter show verdict  c p b set roles"),
                   "History");
}

/* Shares of 50% and 80% of 1,000 samples: 3 × √(0.65 × 0.35 × 2 / 1,000) = 6.4 points. */
Test(chart_labels, the_error_of_a_share_is_in_points)
{
    write_file("before", "main;a 500\nmain;b 500\n");
    write_file("after", "main;a 800\nmain;b 200\n");
    tmux_start(100, 24, "benchtop profile before after --explore");
    see("beyond sampling error (±6.4 pt)");
}
