/* Visible steps, the ranges of events, and recoveries, on made-up and simulated histories. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "src/analysis/events.h"
#include "tests/support/noise.h"

SUITE(events);

/* Wobbles by 30% from order to order: far more than the noise of the other orders. */
static double unsteady(uint32_t order)
{
    return 1 + 0.3 * sin(2.4 * order);
}

static double fresh_step(uint32_t test, uint32_t order)
{
    return test == 0 && order >= 79 ? 40 * unsteady(order) : test == 1 && order == 80 ? 40 : 1;
}

Test(events, a_large_step_is_found_after_two_orders_but_not_after_one)
{
    for (uint32_t tests = 2; tests <= 20; tests += 18) {
        simulate_history("a.csv", (struct history_plan){tests, 80, 1, 0, 0.005, 0, fresh_step, .seed = 1});
        expect_text(columns_of("test order bisect_from bisect_to", "changes a.csv"), "t0|79|78|79");
    }
}

static double nine_slow_orders(uint32_t test, uint32_t order)
{
    return test < 24 && order >= 46 && order <= 54 ? (10 + 2 * test) * unsteady(order + test) : 1;
}

Test(events, nine_slow_orders_of_most_tests_are_two_events)
{
    simulate_history("a.csv",
                     (struct history_plan){40, 150, 1, 0, 0.005, 0.002, nine_slow_orders, .seed = 2});
    const char *rows = columns_of("order verdict", "changes a.csv");
    cr_expect_eq(count_lines(rows, "46|regressed"), 24);
    cr_expect_eq(count_lines(rows, "55|improved"), 24);
    expect_text(columns_of("test", "changes a.csv --filter '^t(2[4-9]|3.)$'"), "");
}

/* Test 0 is slow for two orders, test 1 for three. Test 2 is for six, and once more soon after. */
static double short_excursions(uint32_t test, uint32_t order)
{
    static const uint32_t ends[] = {32, 33, 36};
    return (order >= 30 && order < ends[test]) || (test == 2 && order == 39) ? 20 * unsteady(order) : 1;
}

Test(events, a_short_excursion_has_both_ends_or_is_an_outlier)
{
    simulate_history("a.csv", (struct history_plan){3, 80, 1, 0, 0.005, 0, short_excursions, .seed = 3});
    expect_text(columns_of("test order recovered_order", "changes a.csv --sort order"),
                "t1|30|33\nt2|30|36\nt1|33|\nt2|36|");
}

Test(events, visible_steps_below_the_threshold_still_add_up)
{
    write_series("a.csv", "10|10|10|10|10|10|12|12|12|12|12|15|15|15|15|15|15|15|15|15|15|15|15");
    expect_text(columns_of("order", "changes a.csv --sort order"), "7\n12");
    expect_text(columns_of("order after", "changes a.csv --threshold 30"), "12|15");
}

Test(events, wild_noise_has_few_visible_steps)
{
    simulate_history("a.csv", (struct history_plan){7, 1000, 1, 0, 0.4, 0, .seed = 4});
    /* Two sides of five fail to overlap by chance at one order in 126, which would make 55 steps. */
    cr_expect_lt(tsv_parse(output_of("benchtop changes a.csv --format tsv")).rows.count, 14);
}

static double step_within_drift(uint32_t test, uint32_t order)
{
    (void)test;
    return pow(1.02, order) * (order >= 40 ? 1.25 : 1);
}

Test(events, a_drift_does_not_swallow_a_visible_step)
{
    simulate_history("a.csv", (struct history_plan){1, 80, 1, 0, 0.03, 0, step_within_drift, .seed = 5});
    cr_expect_eq(count_lines(columns_of("kind bisect_from bisect_to", "changes a.csv"), "step|39|40"), 1);
}

/* Both BM_Frame tests were made slower at 46362e6, and the machine was busy at that order and the one before.
 */
Test(events, a_noisy_night_does_not_split_an_event_or_hide_its_culprit)
{
    const char *changes = "changes \"$TESTS\"/cases/verdicts/noisy-night.csv";
    const char *rows = columns_of("test event", changes);
    expect_part(rows, "BM_Frame/65536|default@46362e6\nBM_Frame/4096|default@46362e6");
    const char *command = columns_of("bisect_command", changes);
    char bad[8], good[8];
    cr_assert_eq(sscanf(command, "git bisect start %7s %7s", bad, good), 2);
    expect_part("1288efa d3ea72a 6758f19", good); /* the three orders before the culprit */
    expect_part("46362e6 4f70b26", bad);
}

enum { POINTS = 30 };

/* "GOOD..BAD" of the one event that the changes make. They all begin at point 10. */
static const char *range_of(struct change *changes, size_t count)
{
    struct order orders[POINTS] = {0};
    const struct machine machine = {.orders = orders, .order_count = POINTS};
    const struct change **pointers = NEW(&scratch, const struct change *, count);
    for (size_t i = 0; i < count; i++) {
        changes[i].first = 10;
        changes[i].previous = changes[i].previous ? changes[i].previous : 9;
        pointers[i] = &changes[i];
    }
    const struct events events = group_into_events(&scratch, &machine, pointers, count);
    cr_assert_eq(events.count, 1);
    return arena_printf(&scratch, "%zu..%zu", events.items->good, events.items->bad);
}

#define RANGE_OF(...) range_of((struct change[]){__VA_ARGS__}, COUNT_OF(((struct change[]){__VA_ARGS__})))

Test(events, a_drift_neither_narrows_nor_widens_the_range_of_a_step)
{
    expect_text(RANGE_OF({.good = 6, .bad = 11}, {.is_drift = true, .good = 9, .bad = 25}), "6..11");
    expect_text(RANGE_OF({.is_drift = true, .good = 9, .bad = 15}, {.is_drift = true, .good = 9, .bad = 25}),
                "9..25");
}

Test(events, only_most_of_the_steps_can_narrow_a_range)
{
    expect_text(RANGE_OF({.good = 6, .bad = 12}, {.good = 9, .bad = 10}), "6..12");
    expect_text(RANGE_OF({.good = 6, .bad = 12}, {.good = 9, .bad = 10}, {.good = 9, .bad = 11}), "9..11");
}

Test(events, a_range_holds_the_gap_before_any_of_its_steps)
{
    expect_text(
        RANGE_OF({.previous = 4, .good = 4, .bad = 10}, {.good = 9, .bad = 10}, {.good = 9, .bad = 10}),
        "4..10");
}

/* Test t is 3% to 8% slower from order 15 + t % 40 on. */
static double small_steps(uint32_t test, uint32_t order)
{
    return order >= 15 + test % 40 ? 1.03 + 0.01 * (test % 6) : 1;
}

Test(events, old_steps_stay_put_when_runs_arrive)
{
    enum { TESTS = 200 };
    simulate_history("then.csv", (struct history_plan){TESTS, 94, 1, 0, 0.015, 0.01, small_steps, .seed = 6});
    simulate_history("now.csv", (struct history_plan){TESTS, 100, 1, 0, 0.015, 0.01, small_steps, .seed = 6});
    const char *then = columns_of("test order", "changes then.csv");
    size_t kept = 0;
    for (char *now = arena_copy(&scratch, columns_of("test order", "changes now.csv")); now;)
        kept += count_lines(then, strsep(&now, "\n"));
    cr_expect_geq(kept, TESTS * 9 / 10);
}

/* Test t lives for the 30 orders around order t. Every fiftieth test gets 10% slower at that order. */
static double passing_tests(uint32_t test, uint32_t order)
{
    return order + 15 < test || order >= test + 15 ? NAN : test % 50 == 25 && order >= test ? 1.1 : 1;
}

Test(events, steps_are_found_in_tests_that_come_and_go)
{
    simulate_history("a.csv", (struct history_plan){220, 200, 1, 0, 0.003, 0.02, passing_tests, .seed = 7});
    expect_text(columns_of("test order", "changes a.csv --sort order"), "t25|25\nt75|75\nt125|125\nt175|175");
}

Test(events, an_exact_rise_recovers_at_the_first_order_that_is_no_larger)
{
    enum { ORDERS = 300 };
    uint32_t sizes[ORDERS + 1] = {0, 500};
    uint64_t seed = 8;
    struct texts rows = {0}, expected = {0};
    for (uint32_t order = 2; order <= ORDERS; order++)
        sizes[order] = sizes[order - 1] + 2 * random_below(&seed, 7) - 6;
    for (uint32_t order = 1; order <= ORDERS; order++) {
        *PUSH(&scratch, &rows) = arena_printf(&scratch, "a,%u,%u\n", order, sizes[order]);
        if (order == 1 || sizes[order] == sizes[order - 1])
            continue;
        uint32_t back = sizes[order] > sizes[order - 1] ? order : ORDERS + 1;
        while (back <= ORDERS && sizes[back] > sizes[order - 1])
            back++;
        *PUSH(&scratch, &expected) = back <= ORDERS ? arena_printf(&scratch, "%u|%u", order, back)
                                                    : arena_printf(&scratch, "%u|", order);
    }
    write_file("a.csv", arena_printf(&scratch, "test,order,code_size\n%s", texts_join(&scratch, &rows, "")));
    expect_text(columns_of("order recovered_order", "changes a.csv --sort order"),
                texts_join(&scratch, &expected, "\n"));
}

static double small_and_large_step(uint32_t test, uint32_t order)
{
    return order < 40 ? 1 : test == 1 ? 1.03 : test == 2 ? 2 : 1;
}

Test(events, the_history_of_a_small_cache_has_a_step_that_only_a_whole_search_finds)
{
    simulate_history("a.csv",
                     (struct history_plan){30, 80, 1, 0, 0.003, 0.08, small_and_large_step, .seed = 9});
    const char *history = output_of("benchtop history t1 a.csv");
    expect_part(history, "% at 40");
    expect_no_part(history, "Searched alone");
}

Test(events, the_history_of_a_large_cache_has_its_visible_steps_and_says_that_it_is_alone)
{
    simulate_history("a.csv",
                     (struct history_plan){3200, 80, 1, 0, 0.01, 0, small_and_large_step, .seed = 9});
    const char *history = output_of("benchtop history t2 a.csv");
    expect_part(history, "% at 40");
    expect_part(history, "Searched alone");
}

Test(events, a_history_has_the_metrics_that_only_old_runs_have)
{
    write_file("a.csv",
               "order,test,metric,value\n1,sort,time,5\n1,sort,code_size,7\n2,sort,time,6\n3,hash,time,1\n");
    expect_text(columns_of("metric order value", "history sor a.csv"), "code_size|1|7\ntime|1|5\ntime|2|6");
}

static double outlying_factor;
static uint32_t outlying_order;

/* Test 0 is 30% slower from order 30 on. */
static double step_beside_outlier(uint32_t test, uint32_t order)
{
    return test ? 1 : order == outlying_order ? outlying_factor : order >= 30 ? 1.3 : 1;
}

Test(events, an_outlier_beside_a_step_neither_hides_it_nor_narrows_its_range)
{
    static const double factors[] = {10, 2, 1.2, 0.5, 0.1};
    for (uint32_t i = 0; i < 4 * COUNT_OF(factors); i++) {
        outlying_factor = factors[i / 4];
        outlying_order = 29 + i % 2;
        simulate_history("a.csv", (struct history_plan){i % 4 < 2 ? 1 : 12, 45, 1, 0, 0.005, 0,
                                                        step_beside_outlier, .seed = i});
        const struct tsv rows = tsv_parse(output_of("benchtop changes a.csv --format tsv"));
        cr_assert_eq(rows.rows.count, 1, "case %u", i);
        cr_expect_float_eq(tsv_number(&rows, 0, "change_pct"), 30, 1, "case %u", i);
        cr_expect_eq(tsv_number(&rows, 0, "bisect_from"), outlying_order - 1, "case %u", i);
        cr_expect_eq(tsv_number(&rows, 0, "bisect_to"), outlying_order + 1, "case %u", i);
    }
}
