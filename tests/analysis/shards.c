/* Orders whose tests are split among several runs. The same numbers in one run give the expected values. */
#include <math.h>
#include <string.h>

#include "tests/support/noise.h"

SUITE(shards);

/* Copies a.csv to split.csv, with each `size` consecutive tests in a run of their own. */
static void split_into_runs(uint32_t size)
{
    output_of(
        "awk -F, -v OFS=, '{ print $0, NR == 1 ? \"run\" : 1 + int(substr($2, 2) / %u) }' a.csv >split.csv",
        size);
}

static void expect_same_rows(const char *arguments)
{
    static const char columns[] = "against test verdict change_pct noise_pct limit_pct why";
    expect_text(columns_of(columns, arena_printf(&scratch, "report split.csv %s", arguments)),
                columns_of(columns, arena_printf(&scratch, "report a.csv %s", arguments)));
}

static double last_ten_slower_from_order_20(uint32_t test, uint32_t order)
{
    return test >= 20 && order >= 20 ? 1.25 : 1;
}

Test(shards, a_slowdown_of_one_whole_shard_is_regressed)
{
    simulate_history("a.csv", (struct history_plan){30, 20, 5, 0.01, 0.01, 0.005,
                                                    last_ten_slower_from_order_20, .seed = 1});
    split_into_runs(10);
    cr_expect_eq(count_lines(columns_of("against verdict", "report split.csv"), "previous|regressed"), 10);
    expect_same_rows("");
}

/* With 40 shards, the recent orders have far more than 96 files, and the baseline more than 32. */
Test(shards, they_are_no_repeats_and_shorten_no_history)
{
    static const uint32_t sizes[] = {1, 14};
    simulate_history("a.csv", (struct history_plan){40, 36, 3, 0.01, 0.01, 0.04, .seed = 2});
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        split_into_runs(sizes[i]);
        for (uint32_t order = 2; order <= 36; order += 17)
            expect_same_rows(arena_printf(&scratch, "--current %u", order));
    }
}

/* Tests 5 to 9 are measured at every seventh order. Test 9 is 30% slower from order 35 on. */
static double weekly_suite(uint32_t test, uint32_t order)
{
    return test >= 5 && order % 7 ? NAN : test == 9 && order >= 35 ? 1.3 : 1;
}

Test(shards, a_weekly_regression_stays_provisional_until_its_test_runs_again)
{
    for (uint32_t orders = 35; orders <= 41; orders += orders == 35 ? 1 : 5) {
        simulate_history("a.csv",
                         (struct history_plan){10, orders, 5, 0.005, 0.005, 0, weekly_suite, .seed = 3});
        split_into_runs(5);
        expect_part(output_of("benchtop changes split.csv"),
                    "provisional: too new to know that it lasts  bisect 28..35");
    }
}

static double weekly_spike(uint32_t test, uint32_t order)
{
    return order > 35 && test == 9 && order % 7 == 0 ? 1 : weekly_suite(test, order);
}

Test(shards, a_weekly_spike_is_withdrawn_by_the_next_value)
{
    simulate_history("a.csv", (struct history_plan){10, 44, 5, 0.005, 0.005, 0, weekly_spike, .seed = 3});
    expect_no_part(output_of("benchtop changes a.csv"), "t9");
}

Test(shards, compare_learns_the_noise_from_as_many_orders)
{
    static const char columns[] = "test verdict noise_pct limit_pct why";
    simulate_history(
        "a.csv", (struct history_plan){30, 20, 1, 0, 0.01, 0.005, last_ten_slower_from_order_20, .seed = 4});
    split_into_runs(2);
    output_of("benchtop import --db a.db a.csv && benchtop import --db split.db split.csv");
    expect_text(columns_of(columns, "compare --db split.db @19 @20"),
                columns_of(columns, "compare --db a.db @19 @20"));
}

/* Test 0 is 30% slower at order 20, its last. */
static double removed_after_slowdown(uint32_t test, uint32_t order)
{
    return test || order < 20 ? 1 : order == 20 ? 1.3 : NAN;
}

Test(shards, the_regression_of_a_removed_test_is_provisional_for_two_more_orders)
{
    for (uint32_t orders = 21; orders <= 23; orders++) {
        simulate_history(
            "a.csv", (struct history_plan){10, orders, 1, 0, 0.005, 0, removed_after_slowdown, .seed = 5});
        cr_expect_eq(strstr(output_of("benchtop changes a.csv"), "provisional") != NULL, orders <= 22, "%u",
                     orders);
    }
}

/* Prints one run of order $1: test $3, numbered $2, with a value near $4. */
#define RUN_FUNCTION \
    "run() { echo \"$1,$2,$3,$(($4 + ($1 * 7 + $2 * 3) % 5))\"; }; echo order,run,test,time; "

Test(shards, the_many_repeats_of_one_shard_displace_no_other_shard)
{
    output_of("%s", "{ " RUN_FUNCTION "for o in $(seq 30); do for r in 1 2 3; do run $o $r b 500; done; "
                    "run $o 4 a $((o < 30 ? 1000 : 1100)); done; } >a.csv && benchtop import a.csv");
    expect_text(columns_of("test verdict", "compare @29 @30 --filter '^a$'"), "a|regressed");
}

Test(shards, a_returning_test_finds_its_own_run_within_an_order)
{
    output_of("%s", "{ " RUN_FUNCTION
                    "for o in $(seq 10); do run $o 1 a 1000; run $o 2 b 1000; run $o 3 c 1000; done; "
                    "run 10 4 a 1500; } >a.csv");
    expect_part(columns_of("test verdict reference_order", "report a.csv --current 10#4 --previous 10#3"),
                "a|regressed|10#1");
}
