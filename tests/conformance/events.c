/* `changes` on real histories, against what anyone can see in their numbers. benchtop-benchmarks(7) has the
 * method. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/tsv.h"

SUITE(events_corpus);

/* In the sequence of the scorer's columns. */
static const struct target {
    const char *name;
    double min_percent;
} targets[] = {{"plain", 97}, {"fresh", 95}, {"ranges", 98}, {"steady", 90}};

Test(events_corpus, scores_on_whole_suites)
{
    char *rest =
        output_of("\"$CORPUS\"/../tools/score-events benchtop \"$CORPUS\"/suites | sed -n 's/^all //p'");
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const double held = strtod(rest, &rest);
        cr_assert_eq(*rest, '/', "%s", rest);
        const double tried = strtod(rest + 1, &rest);
        printf("events, %s: %.0f of %.0f, %.1f%%\n", targets[i].name, held, tried, 100 * held / tried);
        cr_expect_geq(100 * held / tried, targets[i].min_percent, "%s", targets[i].name);
    }
}

/* The last two orders of the file have 996 and 1012 µs, after 21 µs. */
Test(events_corpus, a_47_fold_step_two_orders_before_the_end)
{
    const struct tsv rows =
        tsv_parse(output_of("benchtop changes \"$CORPUS\"/cases/verdicts/fresh-step.csv --format tsv"));
    expect_text(tsv_row(&rows, 0, "order previous_order kind verdict"), "3814f63f4|5661e7275|step|regressed");
    cr_expect_float_eq(tsv_number(&rows, 0, "after") / tsv_number(&rows, 0, "before"), 47, 1.5);
}

/* The row of the history whose order begins with `hash`. */
static size_t row_of_commit(const struct tsv *history, const char *hash)
{
    size_t row = 0;
    while (row < history->rows.count && !starts_with(tsv_text(history, row, "order"), hash))
        row++;
    cr_assert_lt(row, history->rows.count, "%s", hash);
    return row;
}

/* The test takes 1.70 s before c87fbc8d, and at least 2.3 s from that commit on. */
Test(events_corpus, the_range_of_a_step_beside_a_drift_holds_the_culprit)
{
    output_of("benchtop import \"$CORPUS\"/teams/jolt-data.js.gz");
    const struct tsv history = tsv_parse(output_of("benchtop history multi-function-time --format tsv"));
    const char *rows = columns_of("test order bisect_command", "changes");
    const char *row = strstr(rows, "multi-function-time|c87fbc8d");
    char bad[16], good[16];
    cr_assert(row && sscanf(row, "%*[^ ] bisect start %15s %15s", bad, good) == 2, "%s", rows);
    cr_expect_lt(row_of_commit(&history, good), row_of_commit(&history, "c87fbc8d"));
    cr_expect_geq(row_of_commit(&history, bad), row_of_commit(&history, "c87fbc8d"));
}

/* Prints the tests that are over five times slower at each of the orders 46 to 54 than at 45 and 55. */
static const char slow_tests[] = "{ tests[$2]; value[$2, $3] = $4 }"
                                 "END { for (t in tests) { slow = value[t, 45] && value[t, 55];"
                                 "      for (o = 46; o <= 54; o++) if (value[t, o] <= 5 * value[t, 45] || "
                                 "value[t, o] <= 5 * value[t, 55]) slow = 0;"
                                 "      if (slow) print t } }";

Test(events_corpus, nine_slow_orders_of_half_a_suite_are_two_events)
{
    output_of("gzip -dc \"$CORPUS\"/suites/enso-engine.csv.gz >a.csv");
    const struct tsv tests = tsv_parse(output_of("echo test; awk -F, '%s' a.csv", slow_tests));
    const char *rows = arena_printf(
        &scratch, "\n%s\n",
        columns_of("test order bisect_from bisect_to kind", "changes a.csv --better value=lower"));
    cr_assert_geq(tests.rows.count, 40);
    for (size_t i = 0; i < tests.rows.count; i++) {
        const char *test = tsv_text(&tests, i, "test");
        cr_expect(strstr(rows, arena_printf(&scratch, "\n%s|46|45|46|step\n", test)), "%s", test);
        cr_expect(strstr(rows, arena_printf(&scratch, "\n%s|55|54|55|step\n", test)), "%s", test);
    }
}

Test(events_corpus, a_real_week_fits_a_page_and_has_every_commit_with_a_large_regression)
{
    output_of("xz -dc \"$CORPUS\"/teams/sycl.btop.xz >sycl.btop");
    const char *page =
        output_of("benchtop changes sycl.btop --since 2025-07-26 --format markdown | tee page.md");
    cr_expect_leq(strtol(output_of("wc -l <page.md"), NULL, 10), 120);
    expect_text(trim(output_of("grep '^\\*\\*At 67822b471' page.md | grep -o Baseline_ | wc -l")), "3");
    const struct tsv rows = tsv_parse(output_of("benchtop changes sycl.btop --format tsv"));
    for (size_t i = 0; i < rows.rows.count; i++)
        if (strcmp(tsv_text(&rows, i, "time"), "2025-07-26") > 0 &&
            text_equal(tsv_text(&rows, i, "verdict"), "regressed") &&
            tsv_number(&rows, i, "change_pct") >= 10)
            expect_part(page, arena_copy_part(&scratch, tsv_text(&rows, i, "order"), 7));
    expect_part(page, "**At 3814f63f4**");
}

Test(events_corpus, subjects_come_from_a_real_dashboard)
{
    expect_part(output_of("benchtop changes \"$CORPUS\"/teams/jolt-data.js.gz"),
                "At 10ba26fa77  2025-10-09  feat: delayed reduction");
}

/* Easywave takes 0.238, 1.089 and 1.633 s at the last three orders. It has had spikes, so that is only
 * likely. */
Test(events_corpus, a_likely_regression_at_the_newest_order_is_in_the_review)
{
    output_of("xz -dc \"$CORPUS\"/teams/sycl.btop.xz >sycl.btop");
    expect_part(output_of("benchtop changes sycl.btop --since 2025-07-26 --filter Easywave"), "1.63 s");
}

/* dl-cifar takes 18.8, 65.6 and 45.9 s at the last three orders, after several spikes. */
Test(events_corpus, a_rise_that_the_newest_order_keeps_is_in_the_review)
{
    output_of("xz -dc \"$CORPUS\"/teams/sycl.btop.xz >sycl.btop");
    expect_part(output_of("benchtop changes sycl.btop --since 2025-07-26 --filter dl-cifar"), "65.6 s");
}
