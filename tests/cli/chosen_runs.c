/* The runs that --machine, --order and --last choose. */
#include "tests/support/tsv.h"

SUITE(chosen_runs);

/* The values that `export` prints with these flags. Each run has one value, which identifies the run. */
static const char *values_of(const char *flags)
{
    write_file("h.csv", "machine,order,run,test,value\n"
                        "arm,1,1,t,1\narm,2,1,t,2\narm,2,2,t,3\narm,3,1,t,4\narm,40,1,t,5\n"
                        "ppc,2,1,t,6\nppc,4,1,t,7\nx86,1,1,t,8\nx86,1..3,1,t,9\n");
    return columns_of("value", arena_printf(&scratch, "export h.csv %s", flags));
}

Test(chosen_runs, machines_and_orders_may_be_repeated)
{
    expect_text(values_of("--machine ppc --machine x --machine x86"), "6\n7\n8\n9");
    expect_text(values_of("--machine arm --order 3 --order 2#2 --order 1"), "1\n3\n4");
    expect_text(values_of("--order 4"), "7");
    expect_text(columns_of("machine", "list machines h.csv --machine x86 --machine arm"), "arm\nx86");
    expect_refusal("benchtop export h.csv --machine mips --machine arm", "there is no machine \"mips\"");
    expect_refusal("benchtop export h.csv --order 9 --order 1", "no order or run \"9\"");
}

Test(chosen_runs, a_selector_takes_each_machine_once)
{
    write_file(
        "h.csv",
        "machine,order,test,value\narm,1,t,1\narm,2,t,2\nppc,1,t,3\nppc,2,t,4\nx86,1,t,5\nx86,2,t,6\n");
    output_of("benchtop import h.csv");
    expect_text(
        columns_of("reference current n_current", "compare @1 @2 --machine arm --machine a --machine x86"),
        "1|2|1\n5|6|1");
}

Test(chosen_runs, a_range_includes_its_ends_and_yields_to_an_order_of_that_name)
{
    expect_text(values_of("--machine arm --order 1..3"), "1\n2\n3\n4");
    expect_text(values_of("--order 1..3"), "9");
    expect_text(values_of("--order 2.."), "2\n3\n4\n5\n6\n7");
    expect_text(values_of("--machine arm --order ..2#1"), "1\n2");
    expect_refusal("benchtop export h.csv --order 3..2", "name the older order first");
}

Test(chosen_runs, last_counts_the_chosen_orders_of_each_machine)
{
    expect_text(values_of("--last 1"), "5\n7\n9");
    expect_text(values_of("--machine arm --order ..3 --last 2"), "2\n3\n4");
}
