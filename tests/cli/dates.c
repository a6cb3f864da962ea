/* A date wherever an order is named. */
#include "tests/support/tsv.h"

static void import_history(void)
{
    scratch_open();
    write_file("h.csv", "machine,order,date,test,value,unit\n"
                        "x,10,2025-01-03T08:00:00Z,zip,1,s\nx,11,2025-01-05T00:00:00Z,zip,2,s\n"
                        "x,12,2025-01-05T23:59:59Z,zip,3,s\nx,13,2025-01-06T00:00:00Z,zip,4,s\n"
                        "y,20,2025-01-04T12:00:00Z,zip,5,s\ny,21,2025-01-09T12:00:00Z,zip,6,s\n");
    output_of("benchtop import h.csv");
}

TestSuite(dates, .init = import_history, .fini = scratch_close, .timeout = TEST_TIMEOUT_SECONDS);

Test(dates, a_date_is_each_machines_last_order_up_to_the_end_of_that_day)
{
    expect_text(columns_of("machine order", "list runs --order 2025-01-05"), "x|12\ny|20");
    expect_text(columns_of("order", "list runs --order '5 Jan 2025'"), "12\n20");
    expect_text(columns_of("order", "list runs --order 2025-01-05T12:00"), "11\n20");
    expect_text(columns_of("order", "list runs --order 2025-01-03"), "10");
    expect_text(columns_of("machine reference current", "compare @2025-01-05 @2025-01-31"), "x|3|4\ny|5|6");
    expect_text(columns_of("reference current", "compare x@2025-01-04 y@2025-01-04"), "1|5");
    expect_text(
        columns_of("reference current", "report --machine x --current 2025-01-05 --previous 2025-01-04"),
        "1|3");
    expect_text(columns_of("order", "export --order 2024-12-01..2025-01-04"), "10\n20");
}

Test(dates, a_label_wins_over_the_date)
{
    write_file("z.csv", "machine,order,test,value,unit\nz,2025-01-05,zip,1,s\n");
    output_of("benchtop import z.csv");
    expect_text(columns_of("machine", "list runs --order 2025-01-05"), "z");
    expect_refusal("benchtop list runs --machine z --order 2025-01-06", "the orders of z have no dates");
}

Test(dates, what_is_no_clear_date_is_refused_with_the_cause)
{
    expect_refusal("benchtop report --current 01/02/2025", "day and month could be swapped");
    expect_refusal("benchtop triage @01/02/2025", "day and month could be swapped");
    expect_refusal("benchtop report --current 20250105", "has no order or run");
    expect_refusal("benchtop report --current 2025.01.05", "has no order or run");
    expect_refusal("benchtop report --current 2025-01-02",
                   "x has no order up to 2025-01-02; its earliest is of 2025-01-03 08:00 UTC");
}

Test(dates, commands_that_annotate_say_which_order_was_meant)
{
    const char *said = shell("benchtop triage @2025-01-05 --note slow").err;
    expect_part(said, "2025-01-05 means x@12, of 2025-01-05");
    expect_no_part(said, "y@20");
    expect_part(shell("benchtop triage y@2025-01-05 --note slow").err,
                "2025-01-05 means y@20, of 2025-01-04");
    expect_text(columns_of("machine order", "list notes --order 2025-01-05"), "x|12\ny|20");
    expect_part(shell("benchtop set baseline 2025-01-04 --machine x").err, "2025-01-04 means x@10");
    expect_text(columns_of("value", "list settings"), "10");
}

Test(dates, remove_takes_only_an_order_of_that_day)
{
    expect_part(shell("benchtop remove @2025-01-06 --yes").err, "2025-01-06 means x@13");
    expect_refusal("benchtop remove @2025-01-06 --yes", "means x@12, which is not of that day");
    expect_text(columns_of("order", "list runs"), "10\n11\n12\n20\n21");
}

Test(dates, remove_refuses_a_day_of_several_orders)
{
    expect_refusal("benchtop remove @2025-01-05 --yes",
                   "x has several orders of 2025-01-05, such as 11 and 12");
    expect_refusal("benchtop remove @2025-01-05T12:00 --yes", "x has several orders");
    expect_text(columns_of("order", "list runs"), "10\n11\n12\n13\n20\n21");
}

Test(dates, remove_goes_by_the_day_in_a_label_and_not_by_the_start_of_its_run)
{
    write_file("z.csv", "machine,order,date,test,value\nz,2025-02-01,2025-02-02T01:00:00Z,zip,1\n"
                        "z,2025-02-02,2025-02-03T01:00:00Z,zip,1\nz,2025-02-04 (rerun),,zip,1\n");
    output_of("benchtop import z.csv && benchtop remove z@2025-02-02 z@2025-02-04 --yes");
    expect_refusal("benchtop remove z@2025-02-02 --yes", "means z@2025-02-01, which is not of that day");
}

Test(dates, a_date_names_the_order_of_a_profile)
{
    write_file("a.folded", "main;early 3\n");
    write_file("b.folded", "main;late 4\n");
    output_of(
        "benchtop import a.folded --machine x --order 10 && benchtop import b.folded --machine x --order 12");
    expect_text(columns_of("function count", "profile @2025-01-04"), "early|3\nmain|0");
    expect_text(columns_of("function count", "profile x@2025-01-05"), "late|4\nmain|0");
    expect_text(columns_of("order", "list profiles --order 2025-01-04"), "10");
    expect_text(columns_of("order", "list profiles --order 2025-01-05"), "12");
    expect_text(columns_of("order", "list profiles --order 2025-01-06"), "");
    expect_refusal("benchtop profile @2025-01-06", "no such profile");
}
