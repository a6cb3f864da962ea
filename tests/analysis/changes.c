/* `changes`, on made-up and simulated histories. */
#include <math.h>
#include <string.h>

#include "tests/support/noise.h"

SUITE(changes);

static const char *changes_in(const char *columns, const char *values)
{
    write_series("a.csv", values);
    return columns_of(columns, "changes a.csv");
}

Test(changes, a_step_has_its_orders_levels_and_event)
{
    expect_text(
        changes_in("machine metric test order previous_order kind before after change_pct verdict event",
                   "8 | 8.1 | 7.9 | 8 | 10 | 10.1 | 9.9 | 10"),
        "default|time|a|5|4|step|8|10|25|regressed|default@5");
}

Test(changes, a_gap_widens_the_range_to_bisect)
{
    write_file("a.csv", "order,test,time\n1,a,8\n2,a,8\n3,a,8\n4,b,1\n5,a,fail\n6,a,6\n7,a,6\n8,a,6\n");
    expect_text(columns_of("order previous_order bisect_from bisect_to verdict", "changes a.csv"),
                "6|3|3|6|improved");
}

Test(changes, a_lasting_fall_to_zero_is_suspect_and_negative_values_step_too)
{
    expect_text(changes_in("order verdict after", "8 | 8.1 | 7.9 | 8 | 0 | 0 | 0"), "5|suspect|0");
    expect_text(changes_in("order verdict after", "-8 | -8.1 | -7.9 | -8 | 3 | 3.1 | 2.9"), "5|regressed|3");
    expect_text(changes_in("order", "0 | 0 | 0 | 0"), "");
}

Test(changes, exact_series_step_at_once_and_creep_as_a_drift)
{
    write_file("a.csv",
               "test,order,code_size\nstep,1,1000\nstep,2,1000\nstep,3,1000\nstep,4,1000\nstep,5,1002\n"
               "creep,1,10000\ncreep,2,10006\ncreep,3,10012\ncreep,4,10018\ncreep,5,10024\n");
    expect_text(columns_of("test kind order last_order before after", "changes a.csv --sort test"),
                "creep|drift|2|5|10000|10024\nstep|step|5|5|1000|1002");
    expect_text(columns_of("test", "changes a.csv --threshold 1"), "");
}

static double steps_and_drift(uint32_t test, uint32_t order)
{
    if ((test == 5 && order < 30) || (test == 6 && order > 50) || (test + order) % 17 == 0)
        return NAN;
    if (test == 9)
        return pow(1.2, fmin(fmax(order - 20.0, 0) / 40, 1));
    return test < 3 && order >= 40    ? 1.06
           : test == 4 && order >= 25 ? 0.7
           : test == 5 && order >= 60 ? 1.1
                                      : 1;
}

Test(changes, steps_under_shared_noise_are_found_grouped_and_ranked)
{
    simulate_history("a.csv", (struct history_plan){30, 80, 1, 0, 0.005, 0.05, steps_and_drift, .seed = 1});
    expect_text(columns_of("test order kind rank", "changes a.csv --sort test --filter 't[^9]|t..'"),
                "t0|40|step|1\nt1|40|step|1\nt2|40|step|1\nt4|25|step|3\nt5|60|step|2");
    const struct tsv drift = tsv_parse(output_of("benchtop changes a.csv --filter '^t9' --format tsv"));
    cr_assert_eq(drift.rows.count, 1);
    expect_text(tsv_text(&drift, 0, "kind"), "drift");
    cr_expect_float_eq(tsv_number(&drift, 0, "change_pct"), 20, 2);
    cr_expect_float_eq(tsv_number(&drift, 0, "order"), 21, 3);
    expect_part(output_of("benchtop changes a.csv"), "At 40  ▲ 3 regressed\nbisect 39..40");
    expect_part(output_of("benchtop history t4 a.csv"), "% at 25");
}

static double all_step_at_20(uint32_t test, uint32_t order)
{
    (void)test;
    return order >= 20 ? 1.1 : 1;
}

Test(changes, a_step_of_the_whole_suite_is_one_event)
{
    simulate_history("a.csv", (struct history_plan){200, 40, 1, 0, 0.01, 0.005, all_step_at_20, .seed = 1});
    cr_expect_eq(count_lines(columns_of("event verdict", "changes a.csv"), "default@20|regressed"), 200);
    expect_part(output_of("benchtop changes a.csv"), "and 190 more");
}

static double all_drift(uint32_t test, uint32_t order)
{
    (void)test;
    return pow(1.003, order);
}

Test(changes, a_drift_of_the_whole_suite_is_not_split_into_steps)
{
    simulate_history("a.csv", (struct history_plan){20, 80, 1, 0, 0.01, 0.005, all_drift, .seed = 1});
    const char *kinds = columns_of("kind", "changes a.csv");
    cr_expect(count_lines(kinds, "drift") == 20 && !strstr(kinds, "step"), "%s", kinds);
}

Test(changes, finding_nothing_is_said_and_no_error)
{
    write_series("a.csv", "1");
    expect_part(output_of("benchtop changes a.csv"), "No lasting change");
    expect_part(output_of("benchtop changes a.csv --format csv"),
                "machine,metric,test,order,previous_order,kind,before,after,change_pct,verdict,event");
    expect_refusal("benchtop changes a.csv --sort colour", "colour");
}

static double half_step_at_20(uint32_t test, uint32_t order)
{
    return test < 6 && order >= 20 ? 1.3 : 1;
}

Test(changes, a_high_threshold_does_not_halve_the_step_of_half_a_suite)
{
    simulate_history("a.csv", (struct history_plan){12, 40, 1, 0, 0.01, 0, half_step_at_20, .seed = 1});
    cr_expect_eq(count_lines(columns_of("order", "changes a.csv --threshold 14"), "20"), 6);
}

Test(changes, a_line_through_zero_is_one_drift)
{
    write_series("a.csv", "-7 | -6 | -5 | -4 | -3 | -2 | -1 | 0.01 | 1 | 2 | 3 | 4 | 5 | 6 | 7");
    expect_text(columns_of("kind", "changes a.csv"), "drift");
}
