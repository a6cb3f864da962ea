/* What --fail-on has judged when it exits with 0. */
#include "tests/support/tsv.h"

SUITE(gate);

#define HEADER "machine,order,test,value,unit\n"
#define STEADY "main,1,a,1,s\nmain,2,a,1,s\n"

static void expect_gate(const char *arguments, int status, const char *message)
{
    const struct outcome outcome = shell("benchtop %s --fail-on regressed", arguments);
    cr_expect_eq(outcome.status, status, "%s gave %d: %s", arguments, outcome.status, outcome.err);
    expect_part(outcome.err, message);
}

Test(gate, a_latest_run_on_a_new_host_is_not_judged)
{
    expect_gate("report $TESTS/cases/tables/new-host.csv", 2,
                "no previous order on runner2 to compare order 3 with");
    expect_gate("report $TESTS/cases/tables/new-host.csv --against baseline", 2, "on runner2");
    expect_gate("report $TESTS/cases/tables/new-host.csv --machine runner1", 0, "");
    expect_gate("report $TESTS/cases/tables/new-host.csv --current 2", 0, "");
}

Test(gate, the_latest_run_is_found_in_any_sequence_of_rows)
{
    write_file("first.csv", HEADER "new,3,a,9,s\n" STEADY);
    expect_gate("report first.csv", 2, "on new");
    write_file("beside.csv", HEADER "new,2,a,9,s\n" STEADY);
    expect_gate("report beside.csv", 2, "on new");
    write_file("retired.csv", HEADER STEADY "retired,1,a,9,s\n");
    expect_gate("report retired.csv", 0, "");
    write_file("dated.csv", "machine,order,date,test,time\n"
                            "new,1,2024-03-03,a,9\nmain,7,2024-03-01,a,1\nmain,8,2024-03-02,a,1\n");
    expect_gate("report dated.csv", 2, "on new");
}

Test(gate, in_a_cache_the_last_import_is_the_latest_run)
{
    write_file("main.csv", HEADER STEADY);
    write_file("new.csv", HEADER "new,1,a,9,s\n");
    write_file("next.csv", HEADER "main,3,a,1,s\n");
    output_of("benchtop import main.csv && benchtop import new.csv");
    expect_gate("report", 2, "on new");
    output_of("benchtop import next.csv");
    expect_gate("report", 0, "");
}

Test(gate, a_latest_run_needs_a_test_with_two_values)
{
    static const char *const last_rows[] = {"z,3,renamed,9,s\n", "z,3,a,9,B\n", "z,3,a,skip,s\n", "z,3,,,\n"};
    for (size_t i = 0; i < COUNT_OF(last_rows); i++) {
        write_file("r.csv", arena_printf(&scratch, HEADER STEADY "z,2,a,1,s\n%s", last_rows[i]));
        expect_gate("report r.csv", 2, "on z");
    }
}

Test(gate, a_regression_elsewhere_does_not_hide_an_unjudged_run)
{
    write_file("r.csv", HEADER "main,1,a,1,s\nmain,2,a,9,s\nnew,3,a,1,s\n");
    expect_gate("report r.csv", 2, "found 1 regressed");
    expect_gate("report r.csv", 2, "on new");
}

Test(gate, a_filter_puts_only_machines_with_such_tests_under_review)
{
    write_file("r.csv", HEADER STEADY "new,3,b,9,s\n");
    expect_gate("report r.csv --filter a", 0, "");
    expect_gate("report r.csv --filter b", 2, "on new");
}

Test(gate, a_muted_test_does_not_stand_in_for_the_others)
{
    write_file("r.csv", HEADER STEADY "main,1,b,1,s\nmain,2,c,9,s\n");
    output_of("benchtop import r.csv && benchtop set mute a");
    expect_gate("report", 2, "on main");
}

Test(gate, a_run_of_new_tests_is_not_judged_by_another_run_of_its_order)
{
    write_file("main.csv", HEADER STEADY);
    write_file("more.csv", HEADER "main,2,b,9,s\n");
    expect_gate("report main.csv more.csv", 2, "on main");
}

Test(gate, a_run_that_fails_like_the_one_before_has_not_passed)
{
    write_file("r.csv", "order,test,time\n1,a,fail\n2,a,fail\n");
    cr_expect_eq(shell("benchtop report r.csv --fail-on regressed,failed").status, 2);
    cr_expect_eq(shell("benchtop report r.csv --fail-on failing").status, 1);
}

Test(gate, every_column_and_machine_after_the_first_must_be_compared)
{
    write_file("one.csv", HEADER "x,1,a,1,s\n");
    write_file("two.csv", HEADER "x,2,a,1,s\ny,2,a,9,s\n");
    write_file("bytes.csv", HEADER "x,2,a,1,B\n");
    expect_gate("compare one.csv two.csv", 2, "no machine to compare y with");
    expect_gate("compare one.csv two.csv --machine x", 0, "");
    expect_gate("compare two.csv one.csv", 0, "left out y");
    expect_gate("compare one.csv one.csv bytes.csv", 2, "both bytes.csv and one.csv");
}

Test(gate, the_name_of_a_new_file_in_a_folder_does_not_decide)
{
    output_of("mkdir r");
    write_file("r/main.csv", HEADER STEADY);
    write_file("r/added.csv", HEADER "main,2,b,9,s\n");
    expect_gate("report r", 0, "");
    output_of("mv r/added.csv r/new.csv");
    expect_gate("report r", 0, "");
}

Test(gate, every_machine_that_ran_the_newest_order_must_be_compared)
{
    write_file("old.csv", HEADER STEADY "mac,1,a,1,s\nmac,2,a,1,s\n");
    write_file("mac.csv", HEADER "new-mac,3,a,9,s\n");
    write_file("main.csv", HEADER "main,3,a,1,s\n");
    output_of("for file in old mac main; do benchtop import $file.csv; done");
    expect_gate("report", 2, "on new-mac");
    expect_gate("report --machine main", 0, "");
}

Test(gate, a_suite_that_skipped_the_previous_order_is_not_judged_by_another_suite)
{
    write_file("old.csv", HEADER STEADY "main,1,weekly,1,s\n");
    write_file("weekly.csv", HEADER "main,3,weekly,9,s\n");
    write_file("nightly.csv", HEADER "main,3,a,1,s\n");
    output_of("for file in old weekly nightly; do benchtop import $file.csv; done");
    expect_gate("report", 1, "found 1 regressed");
    expect_gate("report --rule lnt", 2, "the tests in weekly.csv have no results on");
    expect_gate("report --filter '^a$'", 0, "");
}

Test(gate, a_later_bundle_of_other_tests_does_not_hide_a_new_host)
{
    write_file("theirs.csv", HEADER "lab,7,z,1,s\nlab,8,z,1,s\n");
    output_of(
        "benchtop export theirs.csv -o theirs.btop && benchtop import $TESTS/cases/tables/new-host.csv && "
        "benchtop import theirs.btop");
    expect_gate("report", 2, "on runner2");
}

Test(gate, an_earlier_lone_run_of_other_tests_is_passed_over)
{
    write_file("lone.csv", HEADER "laptop,try,z,1,s\n");
    write_file("main.csv", HEADER STEADY);
    output_of("benchtop import lone.csv && benchtop import main.csv");
    expect_gate("report", 0, "");
}

Test(gate, a_rerun_of_an_older_order_is_named)
{
    write_file("main.csv", HEADER STEADY "main,3,a,1,s\n");
    write_file("rerun.csv", HEADER "main,2,a,1.001,s\n");
    output_of("benchtop import main.csv");
    expect_text(shell("benchtop report --fail-on regressed").err, "");
    output_of("benchtop import rerun.csv");
    expect_gate("report", 0, "the latest run is at 2; --current");
}

Test(gate, a_cause_without_a_percentage_states_its_values)
{
    write_file("a.csv", "order,test,size,unit\n1,a,0,B\n2,a,57600,B\n");
    expect_part(output_of("benchtop report a.csv --fail-on regressed --format markdown 2>&1 || :"),
                "regressed. From 0 to 56.25 KiB. ");
}
