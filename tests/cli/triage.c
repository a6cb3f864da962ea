/* Notes, and the settings that a person makes while triaging. */
#include "tests/support/noise.h"

static double steps(uint32_t test, uint32_t order)
{
    if (test == 0)
        return order >= 10 && order < 16 ? 1.5 : 1;
    return test == 1 && order == 24 ? 2 : test == 2 && order >= 20 ? 1.3 : 1;
}

static void set_up(void)
{
    scratch_open();
    simulate_history("a.csv", (struct history_plan){3, 24, 1, 0, 0.002, 0, steps, .seed = 1});
    output_of("benchtop import a.csv --machine box");
}

TestSuite(triage, .init = set_up, .fini = scratch_close, .timeout = TEST_TIMEOUT_SECONDS);

static int gate(const char *arguments)
{
    return shell("benchtop report --fail-on regressed %s", arguments).status;
}

Test(triage, a_note_is_edited_in_parts_and_can_be_forgotten)
{
    output_of("benchtop triage @20 --state confirmed --note \"it's the | inliner\"");
    output_of("benchtop triage box@20 --link https://bugs.example/7");
    expect_text(columns_of("machine order test state note link", "list notes"),
                "box|20||confirmed|it's the | inliner|https://bugs.example/7");
    expect_text(columns_of("test state triage_note", "changes --filter t2"),
                "t2|confirmed|it's the | inliner");
    output_of("benchtop triage @20 --note ''");
    expect_text(columns_of("state note", "triage @20"), "confirmed|");
    output_of("benchtop triage @20 --forget");
    expect_text(columns_of("order", "list notes"), "");
}

Test(triage, notes_survive_a_replacing_import)
{
    output_of("benchtop triage @24 --test t1 --state confirmed --note mine");
    simulate_history("a.csv", (struct history_plan){3, 24, 1, 0, 0.002, 0, steps, .seed = 2});
    output_of("benchtop import a.csv --machine box --merge replace");
    expect_part(columns_of("test against state triage_note", "report"), "t1|previous|confirmed|mine");
}

Test(triage, a_note_follows_an_event_that_moves_within_its_range)
{
    write_series(
        "b.csv",
        "100 | 102 | 98 | 101 | 99 | 100 | 102 | 98 | 105 | 110 | 112 | 108 | 111 | 109 | 110 | 112");
    output_of("benchtop import b.csv --machine other");
    expect_text(columns_of("bisect_from bisect_to", "changes --machine other"), "8|10");
    for (int order = 9; order <= 10; order++) {
        output_of("benchtop triage other@%d --state noise", order);
        expect_text(columns_of("state", "changes --machine other"), "noise");
        output_of("benchtop triage other@%d --forget", order);
    }
}

Test(triage, an_event_whose_tests_have_recovered_says_so_and_ranks_lower)
{
    expect_text(columns_of("test order recovered_order", "changes"), "t2|20|\nt0|16|\nt0|10|16");
    expect_part(output_of("benchtop changes"), "recovered at 16");
}

Test(triage, only_expected_rows_pass_the_gate)
{
    cr_expect_eq(gate(""), 1);
    output_of("benchtop triage @24 --test t1 --state confirmed");
    cr_expect_eq(gate(""), 1);
    output_of("benchtop triage @24 --state expected");
    cr_expect_eq(gate(""), 1, "the row's own state beats its event's");
    output_of("benchtop triage @24 --test t1 --forget");
    cr_expect_eq(gate(""), 0);
    expect_part(columns_of("test verdict state", "report"), "t1|regressed|expected");
    cr_expect_eq(gate("--current 20"), 1);
}

Test(triage, a_muted_test_is_folded_and_trips_nothing_until_it_is_unmuted)
{
    output_of("benchtop set mute t1 && benchtop set mute true --test t2");
    cr_expect_eq(gate(""), 0);
    expect_part(output_of("benchtop report"), "2 muted");
    expect_no_part(output_of("benchtop report; benchtop changes"), "t2");
    expect_part(columns_of("test verdict state", "report"), "t1|regressed|muted");
    output_of("benchtop unset mute --test t1");
    cr_expect_eq(gate(""), 1);
}

Test(triage, a_pinned_baseline_has_a_name_and_yields_to_the_flag)
{
    output_of("benchtop set baseline 5 && benchtop set baseline release --order 12");
    expect_text(columns_of("key value order", "list settings"), "baseline|release|12");
    expect_text(columns_of("reference_order", "report --filter t0"), "23\n12");
    expect_text(columns_of("reference_order", "report --filter t0 --previous release --baseline 3"), "12\n3");
    output_of("benchtop unset baseline");
    expect_text(columns_of("reference_order", "report --filter t0"), "23\n1");
}

Test(triage, an_excluded_order_is_passed_over_and_keeps_its_samples)
{
    output_of(
        "benchtop set exclude 24 && benchtop set exclude true --order 22 && benchtop set exclude box@1");
    expect_text(columns_of("order reference_order", "report --filter t1"), "23|21\n23|2");
    expect_text(columns_of("order", "export --filter t1 --order 24"), "24");
    expect_text(columns_of("verdict", "report --filter t1 --current 24 --baseline 23"),
                "regressed\nregressed");
    output_of("benchtop unset exclude 24");
    cr_expect_eq(gate(""), 1);
}

Test(triage, a_new_run_counts_beside_an_excluded_one)
{
    write_file("again.csv", "order,test,metric,unit,value\n24,t1,time,s,7\n");
    output_of("benchtop set exclude 24 && benchtop import again.csv --machine box");
    expect_text(columns_of("order current n_current", "report --filter t1"), "24|7|1\n24|7|1");
}

Test(triage, mistakes_are_refused)
{
    expect_refusal("benchtop triage 20 --state fixed", "@ORDER");
    expect_refusal("benchtop triage @20 --state done", "new, confirmed, expected, noise, fixed");
    expect_refusal("benchtop triage @99 --state fixed", "no order");
    expect_refusal("benchtop triage @20 --test nothing --state fixed", "no such test");
    expect_refusal("benchtop set baseline 99", "no order");
    expect_refusal("benchtop unset exclude 3", "no such setting");
    expect_refusal("benchtop set alias new", "old name as --test");
    output_of("benchtop set alias t1 --test t0");
    expect_refusal("benchtop set alias t0 --test t1", "already");
}

Test(triage, against_baseline_a_row_has_the_note_of_the_event_that_moved_it)
{
    output_of("benchtop triage @24 --state expected");
    cr_expect_eq(gate("--against baseline"), 1);
    output_of("benchtop triage @20 --state expected");
    cr_expect_eq(gate("--against baseline"), 0);
}

Test(triage, a_note_follows_an_event_that_a_late_import_moves_back)
{
    output_of("grep -v ',20,' a.csv | grep -v '^20,' >most.csv && benchtop import most.csv --machine late");
    output_of(
        "benchtop triage late@21 --state confirmed && benchtop export --machine box --order 20 -o one.csv");
    output_of("benchtop import one.csv --machine late");
    expect_text(columns_of("order state", "changes --machine late --filter t2"), "20|confirmed");
}

Test(triage, a_link_on_a_row_keeps_the_state_of_its_event)
{
    output_of("benchtop triage @24 --state expected && benchtop triage @24 --test t1 --link "
              "https://bugs.example/1");
    cr_expect_eq(gate(""), 0);
}

Test(triage, what_was_said_under_an_old_name_or_of_a_removed_run_can_be_taken_back)
{
    output_of("benchtop triage @5 --test t0 --note old && benchtop set mute t0 && benchtop set exclude 7");
    expect_part(shell("benchtop set alias t1 --test t0").err, "both names were in use");
    output_of("benchtop remove @7 -y && benchtop unset exclude 7 && benchtop unset mute t1");
    output_of("benchtop triage @5 --test t1 --forget");
    expect_text(columns_of("key", "list settings"), "alias");
    expect_text(columns_of("note", "list notes"), "");
}

Test(triage, a_bundle_adds_to_notes_and_its_settings_hold_only_for_its_machines)
{
    output_of(
        "export BENCHTOP_DB=theirs.db; benchtop import a.csv --machine far && benchtop set threshold 500 && "
        "benchtop triage @20 --link https://bugs.example/2 && benchtop export -o b.btop");
    output_of("benchtop import a.csv --machine far && benchtop triage far@20 --state confirmed --note mine");
    output_of("benchtop import --settings b.btop");
    expect_text(columns_of("state note link", "list notes"), "confirmed|mine|https://bugs.example/2");
    cr_expect_eq(gate("--machine box"), 1);
    cr_expect_eq(gate("--machine far"), 0);
}

Test(triage, an_export_overwrites_no_note_that_it_lacks)
{
    output_of(
        "benchtop export -o b.db && benchtop export -o b.db && benchtop triage @20 --note only --db b.db");
    expect_refusal("benchtop export -o b.db", "notes");
}
