/* A profile or trace that names no machine joins the run that it belongs to. */
#include "tests/support/database.h"

static void set_up(void)
{
    scratch_open();
    write_file("runs.csv", "machine,order,test,time\narm,4f70b26,sort,1\narm,4f70b26,parse,2\n"
                           "x86,4f70b26,parse,3\nx86,775150f,sort,4\n");
    write_file("cpu.folded", "main;sort 5\n");
    write_file("trace.json",
               "[{\"name\": \"a\", \"ph\": \"X\", \"ts\": 0, \"dur\": 5, \"pid\": 1, \"tid\": 1}]");
    output_of("benchtop import --db c.db runs.csv");
}

TestSuite(profile_file_machine, .init = set_up, .fini = scratch_close, .timeout = TEST_TIMEOUT_SECONDS);

static const char *stored_locations(void)
{
    return sql_on("c.db", "SELECT machine, orders FROM recording ORDER BY id");
}

Test(profile_file_machine, a_profile_joins_the_machine_that_has_its_test_and_order)
{
    output_of("benchtop import --db c.db --test sort --order 4f70b26 cpu.folded");
    expect_part(shell("benchtop import --db c.db --test sort --order 4f70b26 cpu.folded").err,
                "already there");
    expect_text(stored_locations(), "arm|4f70b26");
}

Test(profile_file_machine, a_trace_joins_by_its_order_alone_in_any_abbreviation)
{
    output_of("benchtop import --db c.db --order 775150f0123 trace.json");
    expect_text(stored_locations(), "x86|775150f");
}

Test(profile_file_machine, several_candidates_are_named)
{
    expect_part(shell("benchtop import --db c.db --test parse --order 4f70b26 cpu.folded").err,
                "several machines (arm, x86); say --machine");
    expect_text(stored_locations(), "default|4f70b26");
}

Test(profile_file_machine, its_run_may_come_in_a_later_file)
{
    write_file("later.csv", "machine,test,time\nppc,sort,1\n");
    output_of("benchtop import --db c.db --test sort --order 9 cpu.folded later.csv");
    expect_text(stored_locations(), "ppc|9");
}

Test(profile_file_machine, a_stated_machine_holds_and_a_second_import_without_it_moves_the_profile)
{
    output_of("benchtop import --db c.db --machine default --test sort --order 4f70b26 cpu.folded");
    expect_text(stored_locations(), "default|4f70b26");
    output_of("benchtop import --db c.db --test sort --order 4f70b26 cpu.folded");
    expect_text(stored_locations(), "arm|4f70b26");
}
