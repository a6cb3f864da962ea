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
    expect_part(text, "git bisect start c0ffe35 c0ffe34");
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
