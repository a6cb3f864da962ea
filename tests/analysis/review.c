/* `changes` over all machines: --since, --state, the weekly report, and what `import` says it brought. */
#include <time.h>

#include "src/base/date.h"
#include "tests/support/noise.h"
#include "tests/support/team_history.h"

SUITE(review);

static void import_days(uint32_t first, uint32_t last)
{
    write_team_history("nightly.csv", first, last);
    output_of("benchtop import nightly.csv");
}

static const char *section(const char *text, const char *title, const char *next_title)
{
    const char *start = strstr(text, title), *end = start && next_title ? strstr(start, next_title) : NULL;
    cr_assert(start, "no %s in %s", title, text);
    return end ? arena_copy_part(&scratch, start, (size_t)(end - start)) : start;
}

Test(review, one_commit_is_one_event_also_on_a_machine_that_skipped_it)
{
    import_days(1, 50);
    const char *text = output_of("benchtop changes");
    expect_part(text,
                "Changes on 5 machines  2 open  1 recovered  2 improved  1 small  1 on retired machines");
    expect_part(text,
                "At c0ffe35  2025-04-04  Change number 35  ▲ 6 regressed  on arm (▲2), x86 (▲2), ppc (▲2)");
    expect_part(text, "\nbenchtop bisect c0ffe34..c0ffe35");
    expect_no_part(text, "At c0ffe36");
    expect_part(text, "No runs from s390 since 14 Apr\n");
}

Test(review, a_skipping_machine_with_other_tests_keeps_its_own_event)
{
    import_days(1, 50);
    output_of(
        "benchtop set mute --machine ppc --test parse && benchtop set mute --machine x86 --test render && "
        "benchtop set mute --machine arm --test render");
    expect_part(output_of("benchtop changes"),
                "At c0ffe36  2025-04-05  Change number 36  ▲ 1 regressed  on ppc");
}

Test(review, since_takes_a_day_or_an_order_and_includes_it)
{
    import_days(1, 50);
    const char *expected = "x86|c0ffe42|2025-04-11T02:00:00Z|https://example.org/commit/c0ffe42";
    static const char *const spellings[] = {"2025-04-11", "'11 Apr 2025'", "c0ffe42", "c0ffe37",
                                            "2025-04-06"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        expect_text(
            columns_of("machine order time url", arena_printf(&scratch, "changes --since %s", spellings[i])),
            expected);
    expect_text(columns_of("order", "changes --since 2025-04-12"), "");
    expect_text(columns_of("order", "changes --machine ppc --since c0ffe35"), "c0ffe36\nc0ffe36");
}

Test(review, a_span_counts_whole_days_back_from_today)
{
    const char *text = "order,date,test,code_size\n";
    for (int day = 0; day < 20; day++)
        text = arena_printf(&scratch, "%s%d,%s,a,%d\n", text, day + 1,
                            date_only(time(NULL) - (int64_t)(19 - day) * SECONDS_PER_DAY).text,
                            day < 9    ? 100
                            : day < 16 ? 200
                                       : 400);
    write_file("a.csv", text);
    expect_text(columns_of("order", "changes a.csv --since 7d"), "17");
    expect_text(columns_of("order", "changes a.csv --since 2w --sort order"), "10\n17");
    expect_text(columns_of("order", "changes a.csv --since 1d"), "");
}

Test(review, a_since_or_state_that_cannot_be_followed_is_refused)
{
    import_days(1, 50);
    expect_refusal("benchtop changes --since 03/04/2025", "day or the month first");
    expect_refusal("benchtop changes --since lately", "is not a date such as 2025-07-26, a span");
    expect_refusal("benchtop changes --state closed", "is not one of new, confirmed");
    write_series("a.csv", "8 | 8 | 8 | 8 | 10 | 10 | 10");
    expect_refusal("benchtop changes a.csv --since 7d", "these runs have no dates");
    expect_part(shell("benchtop import a.csv --machine undated && benchtop changes --since 2025-04-01").err,
                "--since leaves out undated");
}

Test(review, state_selects_changes)
{
    import_days(1, 50);
    output_of("benchtop triage @c0ffe42 --state expected && benchtop triage arm@c0ffe35 --test parse --state "
              "confirmed");
    expect_text(columns_of("order test", "changes --state expected"), "c0ffe42|hash");
    expect_text(columns_of("machine test", "changes --state Confirmed,recovered"), "arm|parse\nx86|sort");
    expect_text(columns_of("test", "changes --machine x86 --state open"), "parse\nrender\nzip");
    expect_text(columns_of("test", "changes --machine arm --state new"), "render\nhash");
    expect_no_part(output_of("benchtop changes --state open"), "c0ffe42");
}

Test(review, the_weekly_report_has_what_is_new_still_open_and_recovered)
{
    import_days(1, 56);
    output_of("benchtop triage @c0ffe35 --state confirmed --note 'the <new> lexer' --link "
              "'https://example.org/bug?id=7|x>'");
    const char *text = output_of("benchtop changes --since 2025-04-15 --format markdown");
    const char *fresh = section(text, "### New", "### Still"), *older = section(text, "### Still open", NULL);
    expect_part(fresh, "**At c0ffe56** · 2025-04-25 · **Change number 56** · ▲ 1 regressed · on ppc");
    expect_part(fresh, "provisional");
    expect_part(fresh, "**At c0ffe52**");
    expect_part(fresh, "<https://example.org/commit/c0ffe52>");
    expect_part(older, "confirmed: the \\<new\\> lexer");
    expect_part(older, "<https://example.org/bug?id=7%7Cx%3E>");
    expect_part(older, "c0ffe42");
    expect_no_part(text, "c0ffe20");
    expect_part(section(output_of("benchtop changes --since 2025-03-29"), "\nRecovered", "\nImproved"),
                "c0ffe20");
    expect_text(columns_of("order", "changes --since 2025-04-15"), "c0ffe52");
}

static double many_steps(uint32_t test, uint32_t order)
{
    return order >= 10 + 3 * (test / 8) ? 1.5 : 1;
}

/* 25 events of 8 tests, each 50% slower. */
Test(review, what_a_page_leaves_out_is_counted)
{
    simulate_history("a.csv", (struct history_plan){200, 95, 1, 0, 0.002, 0, many_steps, .seed = 1});
    const char *text = output_of("benchtop changes a.csv --since 2 --format markdown");
    expect_part(text, "25 new");
    cr_expect_eq(count_lines(text, "and 3 more, with 3 regressions of 10% or more; --all shows them"), 4);
    expect_part(text, "and 15 more, with 120 regressions of 10% or more");
    expect_no_part(output_of("benchtop changes a.csv --since 2 --all"), "--all shows");
}

static double steps_around_the_window(uint32_t test, uint32_t order)
{
    return test < 60 && order >= 45 + test ? 1.3 : 1;
}

/* So many results that the last orders are searched by themselves. */
Test(review, a_large_history_has_each_step_once_and_since_agrees_with_the_whole)
{
    simulate_history("a.csv",
                     (struct history_plan){2400, 110, 1, 0, 0.004, 0, steps_around_the_window, .seed = 1});
    output_of("benchtop import a.csv");
    struct texts all = {0}, recent = {0};
    for (uint32_t test = 0; test < 60; test++) {
        *PUSH(&scratch, &all) = arena_printf(&scratch, "t%u|%u", test, 45 + test);
        if (45 + test >= 85)
            *PUSH(&scratch, &recent) = all.items[test];
    }
    expect_text(columns_of("test order", "changes --sort test --threshold 5"),
                texts_join(&scratch, &all, "\n"));
    expect_text(columns_of("test order", "changes --sort test --threshold 5 --since 85"),
                texts_join(&scratch, &recent, "\n"));
    expect_part(columns_of("test before after", "changes --sort order"),
                columns_of("test before after", "changes --sort order --since 85"));
    expect_part(output_of("benchtop changes --since 85"), "searched only near their ends");
}

Test(review, import_ends_with_what_it_brought)
{
    import_days(1, 50);
    write_team_history("next.csv", 51, 51);
    expect_part(shell("benchtop import next.csv").err,
                "order c0ffe51 (20 Apr 2025) on 3 machines: no open event began there\n");
    write_team_history("next.csv", 52, 54);
    expect_part(shell("benchtop import next.csv").err,
                "3 orders up to c0ffe54 (23 Apr 2025) on 3 machines: 1 open event, up to +25% at c0ffe52");
    expect_no_part(shell("benchtop import next.csv").err, "open event");
}

Test(review, triage_leaves_out_the_machines_that_the_event_did_not_hit)
{
    import_days(1, 50);
    const struct outcome outcome = shell("benchtop triage @c0ffe42 --note lexer");
    expect_part(outcome.err, "left out arm");
    expect_text(columns_of("machine order", "list notes"), "x86|c0ffe42");
    output_of("benchtop triage arm@c0ffe42 --note lexer");
    /* The notes' times are a further column if they differ. */
    expect_part(
        output_of("benchtop triage @c0ffe42 | sed -E 's/ +(Time|[0-9]{4}-).*//'"),
        "Machine  Order    State  Note\narm      c0ffe42  new    lexer\nx86      c0ffe42  new    lexer\n");
}

Test(review, triage_reaches_the_machine_that_skipped_the_commit)
{
    import_days(1, 50);
    output_of("benchtop triage @c0ffe35 --state expected");
    expect_text(columns_of("machine order", "changes --state open --since c0ffe30"), "x86|c0ffe42");
    output_of("benchtop triage @2025-04-18 --note later");
    expect_text(output_of("benchtop list notes --format tsv | grep later | cut -f1,2 | sort"),
                "arm\tc0ffe49\nppc\tc0ffe49\nx86\tc0ffe49\n");
}

Test(review, an_open_event_shows_no_note_that_closes_another_machine_s_part)
{
    import_days(1, 50);
    output_of("benchtop triage arm@c0ffe35 --state noise --note flaky");
    expect_no_part(output_of("benchtop changes"), "flaky");
    output_of("benchtop triage x86@c0ffe35 --state noise --link https://example.org/7 && benchtop triage "
              "ppc@c0ffe36 --state noise");
    expect_part(output_of("benchtop changes"), "noise: flaky  https://example.org/7");
}

Test(review, state_keeps_the_sections_of_the_weekly_report)
{
    import_days(1, 56);
    expect_part(output_of("benchtop changes --since 2025-04-15 --state open"), "2 new  2 still open");
    expect_part(output_of("benchtop changes --since 2025-03-29 --state recovered"), "At c0ffe20");
    expect_part(shell("benchtop changes --since 2025-04-15 --format csv").err,
                "not listed: 1 regression that");
    expect_part(output_of("benchtop changes --since 2025-06-01"), "no runs after 25 Apr 2025");
}

/* Machine a is 50% slower from day 10 until `a_recovers`; b is from `b_steps` on, and has no runs between day
 * 9 and `b_returns`. Each calls a day's commit by its own number of digits. */
static const char *review_two_machines(int a_recovers, int b_returns, int b_steps)
{
    const char *text = "machine,commit,date,test,code_size\n";
    for (int day = 1; day <= 28; day++) {
        text = arena_printf(&scratch, "%sa,c0ffe%02d,2025-03-%02dT02:00:00Z,t,%d\n", text, day, day,
                            day >= 10 && day < a_recovers ? 150 : 100);
        if (day < 10 || day >= b_returns)
            text = arena_printf(&scratch, "%sb,c0ffe%02dabc,2025-03-%02dT01:00:00Z,t,%d\n", text, day, day,
                                day >= b_steps ? 150 : 100);
    }
    write_file("two.csv", text);
    return output_of("benchtop changes two.csv");
}

Test(review, a_machine_joins_an_earlier_event_only_if_that_commit_can_be_its_cause)
{
    expect_part(review_two_machines(99, 10, 10), "on a (▲1), b (▲1)");
    expect_part(review_two_machines(99, 13, 13), "on a (▲1), b (▲1)");
    expect_no_part(review_two_machines(99, 10, 11), "a (▲1), b");
    expect_no_part(review_two_machines(12, 13, 13), "a (▲1), b");
    expect_no_part(review_two_machines(99, 20, 20), "a (▲1), b");
}

Test(review, a_wrong_clock_retires_no_machine)
{
    import_days(1, 50);
    write_file("clock.csv", "machine,commit,date,test,value,unit\narm,c0ffe99,2099-01-01,zip,100,ms\n");
    expect_part(output_of("benchtop import clock.csv && benchtop changes"), "  2 open");
}

Test(review, a_label_that_is_a_date_is_not_compared_with_build_numbers)
{
    const char *text = "machine,order,date,test,code_size\n";
    for (int day = 10; day < 20; day++)
        text = arena_printf(&scratch, "%sci,%d,2025-04-%d,t,%d\nnightly,2025-04-%d,2025-04-%d,t,100\n", text,
                            100 + day, day, day < 15 ? 100 : 150, day, day);
    write_file("a.csv", text);
    expect_text(columns_of("order", "changes a.csv --since 2025-04-12"), "115");
}

static double drifts_across_the_window(uint32_t test, uint32_t order)
{
    const uint32_t start = test < 3 ? 20 + 25 * test : UINT32_MAX;
    return order > start ? 1 + 0.007 * (order - start) : 1;
}

/* Tests 0 to 2 grow by 0.7% an order, from the orders 20, 45 and 70 to the last, which is 110. */
Test(review, no_part_of_a_drift_counts_twice_in_a_large_history)
{
    simulate_history("a.csv",
                     (struct history_plan){2400, 110, 1, 0, 0.004, 0, drifts_across_the_window, .seed = 1});
    const struct tsv rows = tsv_parse(output_of("benchtop changes a.csv --filter '^t[012]$' --format tsv"));
    double ratios[] = {1, 1, 1};
    for (size_t i = 0; i < rows.rows.count; i++)
        ratios[tsv_text(&rows, i, "test")[1] - '0'] *= 1 + tsv_number(&rows, i, "change_pct") / 100;
    for (size_t test = 0; test < COUNT_OF(ratios); test++)
        cr_expect_float_eq(ratios[test], drifts_across_the_window((uint32_t)test, 110), 0.06, "t%zu: %g",
                           test, ratios[test]);
}

Test(review, a_rise_before_the_newest_order_counts_only_if_that_keeps_it)
{
    static const char spiky[] =
        "10 | 10.1 | 10 | 9.9 | 10 | 10.1 | 10 | 60 | 10 | 25 | 10.1 | 9.9 | 25 | 10 | 10.1 | 10";
    write_series("a.csv", arena_printf(&scratch, "%s | 35 | 25", spiky));
    expect_part(output_of("benchtop changes a.csv"), "At 17");
    write_series("a.csv", arena_printf(&scratch, "%s | 35 | 10", spiky));
    expect_no_part(output_of("benchtop changes a.csv"), "At 17");
}
