/* `history` with several lines or another scale, on made-up results. */
#include "tests/support/tsv.h"

static void set_up(void)
{
    scratch_open();
    write_file("a.csv", "order,test,time\n1,a,1\n2,a,10\n3,a,100\n1,b,50\n2,b,25\n3,b,100\n1,z,0\n2,z,4\n");
    write_file("m.csv", "machine,order,test,time\nx,9,t,1\nx,11,t,2\ny,10,t,5\ny,11,t,6\n");
}

TestSuite(overlay, .init = set_up, .fini = scratch_close, .timeout = TEST_TIMEOUT_SECONDS);

Test(overlay, each_line_ends_in_its_letter)
{
    expect_part(output_of("benchtop history a --with b a.csv"), "A: a  B: b");
    expect_part(output_of("benchtop history a --with b a.csv | grep '100 ┤'"), " A B\n");
    expect_text(columns_of("test value", "history a --with b --with a --order 2 a.csv"), "a|10\nb|25");
}

Test(overlay, normalised_lines_start_at_100)
{
    const char *text = output_of("benchtop history a --with b --normalize a.csv | tr -s ' '");
    expect_part(text, "1 100% 100%\n2 1000% 50%");
}

Test(overlay, a_log_axis_puts_10_midway_between_1_and_100)
{
    expect_text(output_of("benchtop history a --log a.csv | grep '[┤│]' | grep -n ● | cut -d: -f1"),
                "1\n6\n11\n");
    expect_part(output_of("benchtop history z --log a.csv"), "1 not above 0 left out");
}

Test(overlay, machines_share_the_orders_that_any_of_them_has)
{
    const char *text = output_of("benchtop history t --machine x --with y m.csv");
    expect_part(text, "A: x  B: y");
    expect_part(text, "9      1\n10        5\n11     2  6\n");
    expect_refusal("benchtop history t --with nothing m.csv", "no test matches \"nothing\"");
}
