/* Tests that the previous order lacks, or that failed there. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/noise.h"

SUITE(returning_tests);

static double slowdown = 1;

/* Test 0 has no results at orders 28 and 29, and is slower from order 30 on. */
static double slower_after_gap(uint32_t test, uint32_t order)
{
    return test || order < 28 ? 1 : order < 30 ? NAN : slowdown;
}

static void simulate_gap(double factor, uint32_t tests)
{
    slowdown = factor;
    simulate_history("a.csv",
                     (struct history_plan){tests, 30, 5, 0.004, 0.004, 0, slower_after_gap, .seed = 1});
}

/* The columns of test 0 against previous, which is the row before that against the baseline. */
static const char *first_row(const char *columns, const char *arguments)
{
    const char *rows =
        columns_of(columns, arena_printf(&scratch, "report a.csv --filter '^t0$' %s", arguments));
    return arena_copy_part(&scratch, rows, strcspn(rows, "\n"));
}

Test(returning_tests, a_slowdown_after_a_gap_fails_the_gate)
{
    for (uint32_t tests = 2; tests <= 20; tests += 18) {
        simulate_gap(1.2, tests);
        expect_text(first_row("verdict reference_order note", ""), "regressed|27|against 27");
        expect_part(first_row("why", ""), "The reference is the test's last value, at 27.");
        cr_expect_eq(shell("benchtop report a.csv --fail-on regressed").status, 1);
        const double last = strtod(output_of("grep ^27,t0, a.csv | cut -d, -f3 | sort -g | sed -n 3p"), NULL);
        cr_expect_float_eq(strtod(first_row("reference", ""), NULL), last, 1e-12);
    }
}

Test(returning_tests, a_test_that_returns_at_its_level_is_unchanged)
{
    simulate_gap(1, 20);
    expect_text(first_row("verdict", ""), "unchanged");
    cr_expect_eq(shell("benchtop report a.csv --fail-on regressed,likely,added").status, 0);
}

Test(returning_tests, the_range_of_a_provisional_change_covers_the_gap)
{
    simulate_gap(1.2, 20);
    expect_part(output_of("benchtop changes a.csv"), "bisect 27..30");
}

Test(returning_tests, other_rules_and_the_baseline_take_no_last_value)
{
    simulate_gap(1.2, 20);
    expect_text(first_row("verdict", "--rule lnt"), "added");
    expect_text(columns_of("against verdict", "report a.csv --filter '^t0$' --baseline 28"),
                "previous|regressed\nbaseline|added");
}

/* Writes test t0, with `last` at order 6, after a failure at order 5. */
static void write_failure_and_then(const char *last)
{
    write_file("a.csv", arena_printf(&scratch,
                                     "order,test,time,status\n1,t0,1,pass\n2,t0,1.01,pass\n3,t0,0.99,pass\n"
                                     "4,t0,1,pass\n5,t0,,fail\n6,t0,%s,pass\n",
                                     last));
}

Test(returning_tests, a_test_that_failed_is_fixed_unless_it_is_slower)
{
    write_failure_and_then("2");
    expect_text(first_row("verdict change_pct", ""), "regressed|100");
    write_failure_and_then("1");
    expect_text(first_row("verdict change_pct reference_order", ""), "fixed||5");
    write_failure_and_then("0.5");
    expect_text(first_row("verdict", ""), "fixed");
}

Test(returning_tests, an_exact_metric_needs_one_earlier_value)
{
    write_file("a.csv", "order,test,code_size\n1,t0,1000\n1,t1,5\n2,t1,5\n3,t0,1010\n3,t1,5\n");
    expect_text(first_row("verdict reference reference_order", ""), "regressed|1000|1");
}

/* Tests 0 to 14 have no results from order 18 to 29, and return 20% faster. Test 19 is 10% slower at 30. */
static double most_return_faster(uint32_t test, uint32_t order)
{
    if (test < 15)
        return order < 18 ? 1 : order < 30 ? NAN : 0.8;
    return test == 19 && order == 30 ? 1.1 : 1;
}

Test(returning_tests, they_change_no_verdict_of_the_other_tests)
{
    simulate_history("a.csv", (struct history_plan){20, 30, 1, 0, 0.004, 0, most_return_faster, .seed = 2});
    const char *rows = columns_of("against test verdict", "report a.csv");
    cr_expect_eq(count_lines(rows, "previous|t19|regressed"), 1);
    cr_expect_eq(count_lines(rows, "previous|t0|improved"), 1);
    expect_part(output_of("benchtop report a.csv"), "(5 of 20 tests)");
}

static double slower_after_second_order(uint32_t test, uint32_t order)
{
    return test || order < 2 ? 1 : order == 2 ? NAN : 1.3;
}

Test(returning_tests, the_samples_of_the_last_order_are_evidence)
{
    simulate_history("a.csv",
                     (struct history_plan){3, 3, 20, 0.004, 0, 0, slower_after_second_order, .seed = 3});
    expect_text(first_row("verdict n_reference", ""), "regressed|20");
}
