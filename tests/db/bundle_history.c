/* A bundle of a few orders gives the verdicts and events of the whole history. */
#include "tests/support/database.h"
#include "tests/support/stepped_history.h"
#include "tests/support/tsv.h"

SUITE(bundle_history);

static const char change_columns[] = "test order previous_order before after bisect_from bisect_to verdict";

static const char *export(const char *flags)
{
    write_stepped_history("h.csv", "ci");
    output_of("benchtop import h.csv");
    const struct outcome outcome = shell("rm -f b.btop; benchtop export -o b.btop %s", flags);
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
    return outcome.err;
}

static const char *orders_in_bundle(void)
{
    return sql_on("b.btop",
                  "SELECT count(*), min(label + 0), min(nullif(label + 0, 1)), max(label + 0) FROM orders");
}

Test(bundle_history, forty_earlier_orders_and_the_baseline_give_the_same_report)
{
    expect_part(export("--last 2"), "b.btop: 43 runs (41 as history) with");
    expect_text(orders_in_bundle(), "43|1|59|100");
    expect_text(output_of("benchtop report b.btop --format csv"), output_of("benchtop report --format csv"));
    expect_text(output_of("benchtop report b.btop --current 99 --format csv"),
                output_of("benchtop report --current 99 --format csv"));

    output_of("benchtop set baseline 10");
    expect_no_part(export("--last 2"), "lacks");
    expect_text(orders_in_bundle(), "43|10|10|100");
    expect_text(output_of("benchtop report b.btop --format csv"), output_of("benchtop report --format csv"));
}

Test(bundle_history, it_can_be_left_out_and_other_formats_have_none)
{
    expect_part(export("--last 2 --no-history"), "b.btop: 2 runs with");
    expect_text(sql_on("b.btop", "SELECT count(*) FROM search"), "0");
    expect_text(columns_of("order", "export --last 2 --filter tb"), "99\n100");
}

Test(bundle_history, it_is_not_pooled_with_the_chosen_runs)
{
    export("--order 97");
    output_of("benchtop export --order 96 -o a.btop");
    expect_text(columns_of("test change_pct verdict", "compare a.btop b.btop --filter tb"),
                columns_of("test change_pct verdict", "compare @96 @97 --filter tb"));
    output_of("benchtop import b.btop --db other.db --order mine");
    expect_text(sql_on("other.db", "SELECT count(*) FROM run"), "1");
}

Test(bundle_history, it_has_no_profiles)
{
    write_file("p.folded", "main;sort 3\n");
    export("");
    output_of("for n in 90 100; do benchtop import p.folded --machine ci --order $n || exit; done");
    export("--last 2");
    expect_text(sql_on("b.btop", "SELECT orders FROM recording"), "100");
}

Test(bundle_history, it_reaches_back_to_the_start_of_an_event_whose_figures_are_the_senders)
{
    export("--last 4");
    expect_text(orders_in_bundle(), "72|1|30|100");
    expect_text(columns_of("test previous_order order", "changes b.btop --sort test"),
                "ta|30|97\ntb|96|97\ntc|96|97");
    const char *senders = columns_of(change_columns, "changes --filter 't[abc]'");
    expect_text(columns_of(change_columns, "changes b.btop"), senders);

    output_of("benchtop export b.btop -o again.btop");
    expect_text(columns_of(change_columns, "changes again.btop"), senders);
}

Test(bundle_history, a_whole_history_needs_no_stored_changes)
{
    expect_no_part(export(""), "history");
    expect_text(sql_on("b.btop", "SELECT count(*) FROM search"), "0");
}

/* A level that no search would find shows whether the stored changes are used. */
static bool shows_stored_level(const char *arguments)
{
    return strstr(columns_of("after", arguments), "7777");
}

Test(bundle_history, stored_changes_hold_only_for_the_same_runs_settings_and_threshold)
{
    static const char *const edits[] = {
        "DELETE FROM found_change; DELETE FROM search",
        "INSERT INTO setting VALUES ('threshold', '', '', 'tb', '', 0, '3')",
        "INSERT INTO setting VALUES ('better', '', '', '', 'time', 0, 'higher')",
        "INSERT INTO setting SELECT 'exclude', 'ci', label, '', '', digest, 'true' FROM run "
        "JOIN orders ON orders.id = order_id WHERE label = '80'"};
    export("--last 4");
    sql_on("b.btop", "UPDATE found_change SET level_after = 7777 WHERE test = 'tb';"
                     "INSERT INTO setting VALUES ('mute', '', '', 'tk', '', 0, 'true')");
    cr_expect(shows_stored_level("changes b.btop"));
    cr_expect(!shows_stored_level("changes b.btop --threshold 3"));
    output_of("benchtop import b.btop --db other.db");
    cr_expect(!shows_stored_level("changes --db other.db"));
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        output_of("cp b.btop edited.btop");
        sql_on("edited.btop", edits[i]);
        cr_expect(!shows_stored_level("changes edited.btop"), "%s", edits[i]);
        expect_part(columns_of("test order", "changes edited.btop"), "tb|97");
    }
}

Test(bundle_history, a_stored_change_that_does_not_fit_the_runs_is_refused)
{
    static const char *const faults[][2] = {
        {"test = 'other'", "no series"},
        {"unit = 'B'", "no series"},
        {"verdict = 'failed'", "an unknown verdict"},
        {"level_after = 9e999", "out of range"},
        {"level_after = level_before", "impossible levels"},
        {"first_point = '1000'", "orders that are missing"},
        {"previous_point = '98'", "orders that are missing or out of sequence"},
        {"previous_point = '96'", "orders that are missing"}, /* the test has no value there */
        {"recovery_point = '30'", "orders that are missing or out of sequence"},
        {"test = 'tb'", "the same start"},
    };
    export("--last 4");
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        output_of("cp b.btop bad.btop");
        sql_on("bad.btop",
               arena_printf(&scratch, "UPDATE found_change SET %s WHERE test = 'ta'", faults[i][0]));
        expect_refusal("benchtop changes bad.btop", faults[i][1]);
    }
}

Test(bundle_history, a_filter_keeps_other_tests_out_of_the_stored_changes)
{
    export("--last 4 --filter tb");
    expect_text(sql_on("b.btop", "SELECT test FROM found_change; SELECT name FROM test"), "tb\ntb");
    expect_text(orders_in_bundle(), "45|1|57|100");
    expect_refusal("benchtop export --order 50 --filter ta -o none.btop", "no test matches");
}

Test(bundle_history, no_order_after_the_chosen_ones_is_added)
{
    export("--order 97");
    expect_text(orders_in_bundle(), "69|1|30|97");
    expect_text(columns_of("test", "changes b.btop --sort test"), "ta\ntb\ntc");
}

Test(bundle_history, a_recovery_after_the_chosen_orders_gets_a_notice)
{
    output_of("(echo order,test,code_size; seq 60 | sed 's/$/,t,100/; /^5[0-4],/s/100/120/') >h.csv");
    expect_part(shell("benchtop export h.csv --order 50 -o b.btop").err,
                "the end or the recovery of 1 event");
    expect_text(columns_of("order before after recovered_order", "changes b.btop"), "50|100|120|");
    expect_no_part(shell("benchtop export h.csv --order 50.. -o later.btop").err, "recovery");
    expect_part(columns_of("order recovered_order", "changes later.btop"), "50|55");
}

Test(bundle_history, stored_changes_name_no_folder)
{
    output_of(
        "mkdir secret && for n in $(seq 50); do printf 'test,code_size\\nt,%%d\\n' $((100 + n / 50 * 9)) "
        ">secret/r$n.csv && benchtop import secret/r$n.csv --order secret/r$n.csv || exit; done; "
        "benchtop export --last 1 -o b.btop");
    cr_expect_eq(shell("grep -c secret b.btop").status, 1);
    expect_part(sql_on("b.btop", "SELECT first_point FROM found_change"), "r50.csv");
    expect_text(columns_of("before after", "changes b.btop"), "100|109");
}
