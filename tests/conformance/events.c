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

/* The test takes 1.70 s at df7779d0e4, and at least 2.3 s from the next commit on. */
Test(events_corpus, the_range_of_a_step_beside_a_drift_holds_the_culprit)
{
    expect_part(columns_of("verdict bisect_command",
                           "changes \"$CORPUS\"/teams/jolt-data.js.gz --filter multi-function-time"),
                "regressed|git bisect start c87fbc8d1c70 df7779d0e4db");
    expect_part(columns_of("test verdict bisect_command", "changes \"$CORPUS\"/teams/jolt-data.js.gz"),
                "multi-function-time|regressed|git bisect start c87fbc8d1c70 df7779d0e4db");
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
