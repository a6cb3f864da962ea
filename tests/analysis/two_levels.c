/* The noise rule's two levels of evidence, and its limits, on simulated results. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/number.h"
#include "tests/support/noise.h"

SUITE(two_levels);

static double slowdown = 1; /* of the tests below `slowed_tests`, from the order `slowed_from` on */
static uint32_t slowed_tests, slowed_from;

static double slowed(uint32_t test, uint32_t order)
{
    return test < slowed_tests && order >= slowed_from ? slowdown : 1;
}

static void slow_down(uint32_t tests, uint32_t from, double factor)
{
    slowed_tests = tests;
    slowed_from = from;
    slowdown = factor;
}

/* A line "TEST|VERDICT" for each row against previous. */
static const char *verdicts_of(const char *arguments)
{
    return output_of(
        "benchtop %s --format tsv 2>/dev/null | awk -F'\\t' 'NR > 1 && $3 != \"baseline\" { print "
        "$4 \"|\" $7 }'",
        arguments);
}

static size_t count_parts(const char *text, const char *part)
{
    size_t count = 0;
    for (const char *found = strstr(text, part); found; found = strstr(found + 1, part))
        count++;
    return count;
}

static const char *two_quiet_runs(uint64_t seed, uint32_t tests, double factor)
{
    slow_down(tests, 2, factor);
    simulate_history("a.csv",
                     (struct history_plan){50, 2, 10, 0.005, seed % 2 ? 0.005 : 0, 0, slowed, .seed = seed});
    return verdicts_of("report a.csv");
}

Test(two_levels, two_quiet_runs_show_a_tenth_as_regressed_and_a_twentieth_as_likely)
{
    for (uint64_t seed = 1; seed <= 8; seed++) {
        cr_expect_eq(count_lines(two_quiet_runs(seed, 1, 1.1), "t0|regressed"), 1);
        cr_expect_eq(count_parts(two_quiet_runs(seed, 50, 1.1), "|regressed"), 50);
        const char *small = two_quiet_runs(seed, 1, 1.05);
        cr_expect_eq(count_lines(small, "t0|regressed") + count_lines(small, "t0|likely"), 1);
        expect_no_part(two_quiet_runs(seed, 0, 1), "regressed");
    }
}

Test(two_levels, a_quiet_history_shows_a_twentieth_as_regressed)
{
    static const uint32_t orders[] = {10, 16, 32};
    for (uint64_t seed = 1; seed <= 6; seed++) {
        slow_down(1, orders[seed % 3], 1.06);
        simulate_history("a.csv",
                         (struct history_plan){50, slowed_from, 1, 0, 0.005, 0.003, slowed, .seed = seed});
        const char *verdicts = verdicts_of("report a.csv");
        cr_expect_eq(count_lines(verdicts, "t0|regressed"), 1);
        cr_expect_eq(count_parts(verdicts, "|regressed"), 1);
    }
}

/* In each run, one of 100 tests is 20% to 29% slower, and none twice. */
static double spiking(uint32_t test, uint32_t order)
{
    return slowed(test, order) * (test == order ? 1.2 + 0.01 * (order % 10) : 1);
}

Test(two_levels, a_spike_like_those_of_earlier_runs_is_likely_until_a_second_run_repeats_it)
{
    slow_down(1, 25, 1.25);
    simulate_history("a.csv", (struct history_plan){100, 26, 1, 0, 0.005, 0, spiking, .seed = 1});
    expect_part(verdicts_of("report a.csv --current 25"), "t0|likely");
    expect_no_part(verdicts_of("report a.csv --current 25"), "regressed");
    expect_part(columns_of("why", "report a.csv --current 25 --filter '^t0$'"),
                "1 or 2 more runs would settle it");
    cr_expect_eq(shell("benchtop report a.csv --current 25 --fail-on regressed").status, 0);
    cr_expect_eq(shell("benchtop report a.csv --current 25 --fail-on regressed,likely").status, 1);

    output_of("awk -F, -v OFS=, '{ run = NR == 1 ? \"run\" : $1; if ($1 == 26) $1 = 25; print $0, run }' "
              "a.csv >rerun.csv");
    const char *verdicts = verdicts_of("report rerun.csv");
    cr_expect_eq(count_lines(verdicts, "t0|regressed"), 1);
    cr_expect_eq(count_parts(verdicts, "|regressed"), 1);
}

Test(two_levels, a_change_that_has_lasted_since_the_baseline_needs_no_rerun)
{
    slow_down(1, 20, 1.25);
    simulate_history("a.csv", (struct history_plan){100, 25, 1, 0, 0.005, 0, spiking, .seed = 1});
    const char *rows = columns_of("against test verdict", "report a.csv --baseline 10");
    cr_expect_eq(count_lines(rows, "baseline|t0|regressed"), 1);
    cr_expect_eq(count_lines(rows, "baseline|t25|likely"), 1);
}

Test(two_levels, a_change_far_above_the_usual_spikes_is_regressed_at_once)
{
    slow_down(1, 25, 2);
    simulate_history("a.csv", (struct history_plan){100, 25, 1, 0, 0.005, 0, spiking, .seed = 1});
    expect_part(verdicts_of("report a.csv"), "t0|regressed");
}

static double one_broken_run(uint32_t test, uint32_t order)
{
    return slowed(test, order) * (order == 12 && test % 5 == 0 ? 80 : 1);
}

Test(two_levels, one_broken_run_hides_no_later_regression)
{
    slow_down(1, 25, 1.1);
    simulate_history("a.csv", (struct history_plan){50, 25, 1, 0, 0.005, 0, one_broken_run, .seed = 1});
    expect_part(verdicts_of("report a.csv"), "t0|regressed");
}

/* One value in thirty has a spike, whose height has a long tail. */
static double heavy_tailed(uint32_t test, uint32_t order)
{
    uint64_t seed = (uint64_t)test * 7919 + (uint64_t)order * 104729;
    random_below(&seed, 2);
    return random_below(&seed, 30) ? 1 : exp(0.05 * exp(0.7 * random_normal(&seed)));
}

Test(two_levels, unchanged_tables_with_spikes_are_seldom_regressed)
{
    enum { TABLES = 60 };
    size_t regressed = 0, likely = 0;
    simulate_history("a.csv",
                     (struct history_plan){120, 20 + TABLES, 1, 0, 0.01, 0.005, heavy_tailed, .seed = 1});
    output_of("benchtop import a.csv");
    for (int order = 21; order <= 20 + TABLES; order++) {
        const char *verdicts = verdicts_of(arena_printf(&scratch, "report --current %d", order));
        regressed += strstr(verdicts, "regressed") != NULL;
        likely += strstr(verdicts, "likely") != NULL;
    }
    cr_expect_leq(regressed, TABLES / 20);
    cr_expect_geq(likely, TABLES / 4, "%zu", likely); /* the spikes do stand out from their tests' noise */
}

static double slow_every_seventh_run(uint32_t test, uint32_t order)
{
    (void)test;
    return order % 7 ? 1 : 1.3;
}

Test(two_levels, a_shift_like_earlier_ones_is_likely_and_a_row_says_so)
{
    simulate_history("a.csv",
                     (struct history_plan){20, 28, 1, 0, 0.005, 0.005, slow_every_seventh_run, .seed = 1});
    cr_expect_eq(shell("benchtop report a.csv --fail-on regressed").status, 0);
    cr_expect_eq(shell("benchtop report a.csv --fail-on likely").status, 1);
    const char *verdicts = verdicts_of("report a.csv");
    cr_expect_eq(count_parts(verdicts, "|likely"), 1);
    cr_expect_eq(count_parts(verdicts, "|unsure"), 19);
}

static double slower_by_30_to_130_percent(uint32_t test, uint32_t order)
{
    return order == 2 ? 1.3 + 0.02 * test : 1;
}

Test(two_levels, the_rows_of_a_regressed_shift_are_regressed_on_both_sides_of_a_doubling)
{
    simulate_history("a.csv",
                     (struct history_plan){50, 2, 20, 0.01, 0, 0, slower_by_30_to_130_percent, .seed = 1});
    cr_expect_eq(count_parts(verdicts_of("report a.csv"), "|regressed"), 50);
}

Test(two_levels, separate_samples_a_twentieth_apart_are_never_unchanged)
{
    for (uint64_t seed = 1; seed <= 4; seed++) {
        simulate_history("a.csv",
                         (struct history_plan){40, 2, 3 * (uint32_t)seed, 0.002, 0.08, .seed = seed});
        const struct tsv tsv = tsv_parse(output_of("benchtop report a.csv --format tsv"));
        for (size_t i = 0; i < tsv.rows.count; i++)
            cr_expect(fabs(tsv_number(&tsv, i, "change_pct")) < 5 ||
                      !text_equal(tsv_text(&tsv, i, "verdict"), "unchanged"));
    }
}

static double eventful(uint32_t test, uint32_t order)
{
    if ((test * 7 + order) % 23 == 0)
        return NAN;
    if (test % 11 == 10)
        return (test + order) % 4 - 1.0; /* values of 0 and less */
    return heavy_tailed(test, order) * slowed(test % 3 ? 0 : slowed_tests, order) *
           (test % 4 == 0 && order >= 2 + test % 3 * 7 ? 0.5 + test / 30.0 : 1);
}

/* Whether the number from `start` to `end` is `exact`, rounded to the digits that it has. */
static bool is_rounding_of(const char *start, const char *end, double exact)
{
    const char *point = memchr(start, '.', (size_t)(end - start));
    const double last_digit = point ? pow(10, (double)(point + 1 - end)) : 1;
    return fabs(strtod(start, NULL) - exact) < 0.51 * last_digit;
}

/* Every percentage in the reason is the row's change, limit or noise, and every factor is its change. */
static void expect_figures_of_row(const struct tsv *tsv, size_t row)
{
    static const char *const columns[] = {"change_pct", "limit_pct", "noise_pct"};
    const char *why = tsv_text(tsv, row, "why");
    for (const char *end = strpbrk(why, "%x"); end; end = strpbrk(end + 1, "%x")) {
        const char *start = end;
        while (start > why && strchr("0123456789.", start[-1]))
            start--;
        if (*end == 'x') {
            cr_expect(start == end ||
                          is_rounding_of(start, end, 1 + tsv_number(tsv, row, "change_pct") / 100),
                      "%s", why);
            continue;
        }
        bool is_on_row = false;
        for (size_t i = 0; i < COUNT_OF(columns); i++)
            is_on_row |= is_rounding_of(start, end, fabs(strtod(tsv_text(tsv, row, columns[i]), NULL)));
        cr_expect(is_on_row, "%s", why);
    }
}

Test(two_levels, a_row_is_unchanged_just_if_it_is_within_its_limit)
{
    static const uint32_t orders[] = {2, 3, 5, 12, 40}, tests[] = {1, 6, 45};
    size_t within = 0, beyond = 0;
    for (uint64_t seed = 1; seed <= 30; seed++) {
        slow_down(1, orders[seed % 5], seed % 4 ? 1 : 1.3);
        simulate_history("a.csv",
                         (struct history_plan){tests[seed % 3], slowed_from, seed % 2 ? 1 : 6, 0.02,
                                               0.01 * (double)(seed % 7), 0.02, eventful, .seed = seed});
        const struct tsv tsv = tsv_parse(output_of("benchtop report a.csv --format tsv --better time=%s",
                                                   seed % 8 < 6 ? "lower" : "higher"));
        for (size_t i = 0; i < tsv.rows.count; i++) {
            if (!*tsv_text(&tsv, i, "change_pct") || text_equal(tsv_text(&tsv, i, "verdict"), "suspect"))
                continue;
            const double excess = fabs(tsv_number(&tsv, i, "change_pct")) - tsv_number(&tsv, i, "limit_pct");
            const bool is_unchanged = text_equal(tsv_text(&tsv, i, "verdict"), "unchanged");
            cr_expect(is_unchanged ? excess <= 1e-9 : excess >= -1e-6, "%s",
                      tsv_row(&tsv, i, "test verdict change_pct limit_pct why"));
            expect_figures_of_row(&tsv, i);
            within += is_unchanged;
            beyond += !is_unchanged;
        }
    }
    cr_expect(within > 300 && beyond > 50, "%zu, %zu", within, beyond);
}

Test(two_levels, many_slower_tests_are_not_taken_for_the_noise_of_two_runs)
{
    for (uint32_t tests = 5; tests <= 9; tests += 2) {
        slow_down(tests, 2, 1.4);
        simulate_history(
            "a.csv", (struct history_plan){20, 2, tests > 5 ? 10 : 1, 0.003, 0.003, 0, slowed, .seed = 1});
        cr_expect_eq(count_parts(verdicts_of("report a.csv"), "|regressed"), tests);
    }
}

static double one_slower_and_one_halved(uint32_t test, uint32_t order)
{
    return order < 2 ? 1 : test == 0 ? 1.5 : test == 1 ? 0.5 : 1;
}

Test(two_levels, one_real_gain_hides_no_regression_between_quiet_runs)
{
    static const uint32_t tests_and_samples[][2] = {{20, 1}, {8, 10}, {5, 10}};
    for (size_t i = 0; i < COUNT_OF(tests_and_samples); i++) {
        simulate_history("a.csv",
                         (struct history_plan){tests_and_samples[i][0], 2, tests_and_samples[i][1], 0.003,
                                               0.003, 0, one_slower_and_one_halved, .seed = 1});
        expect_part(verdicts_of("report a.csv"), "t0|regressed\nt1|improved");
    }
}

static double shifting_machine(uint32_t test, uint32_t order)
{
    return slowed(test, order) * (order == 2 ? 1.06 : 1);
}

Test(two_levels, a_short_history_does_not_explain_away_a_large_shift)
{
    slow_down(20, 4, 1.3);
    simulate_history("a.csv", (struct history_plan){20, 4, 1, 0, 0.003, 0, shifting_machine, .seed = 1});
    cr_expect_eq(count_parts(verdicts_of("report a.csv"), "|regressed"), 20);
}

Test(two_levels, a_shift_has_the_direction_of_most_tests)
{
    slow_down(20, 2, 1.3);
    simulate_history("a.csv", (struct history_plan){20, 2, 5, 0.003, 0, 0, slowed, .seed = 1});
    const char *text =
        output_of("benchtop import a.csv && benchtop set better higher --test t0 && benchtop report");
    expect_part(text, "The whole run regressed");
    expect_part(text, "▲ 19 regressed");
}

Test(two_levels, a_shift_of_the_same_binaries_fails_no_gate)
{
    slow_down(20, 2, 1.1);
    simulate_history("a.csv", (struct history_plan){20, 2, 5, 0.003, 0, 0, slowed, .seed = 1});
    output_of("sed '1s/time,unit/exec_time,unit,hash/; 2,$s/$/,abc/' a.csv >same.csv");
    cr_expect_eq(count_parts(verdicts_of("report same.csv"), "|unsure"), 20);
    cr_expect_eq(shell("benchtop report same.csv --fail-on regressed,likely").status, 0);
}

Test(two_levels, values_of_zero_and_less_have_both_levels)
{
    write_series("a.csv", "-9 -9.1 -9.2 -9.3 | -8 -8.1 -8.2 -8.3");
    expect_text(verdicts_of("report a.csv"), "a|likely\n");
    write_series("a.csv", "100 | 120 | 90 | 105 | 0");
    expect_text(verdicts_of("report a.csv --better time=higher"), "a|suspect\n");
    output_of("sed 's/,time,unit/,throughput,unit/; s|,s$|,ops/s|' a.csv >rate.csv");
    expect_text(verdicts_of("report rate.csv"), "a|regressed\n");
    write_series("a.csv", "0 | 0 | 0 | 50 | 52 | 49 | 51 | 50 | 51");
    output_of("sed 's/,time,unit/,errors,unit/; s/,s$/,/' a.csv >errors.csv");
    expect_text(columns_of("against verdict", "report errors.csv"), "previous|unchanged\nbaseline|regressed");
}

Test(two_levels, a_step_of_exactly_the_threshold_counts_in_any_unit)
{
    static const double levels[] = {1, 5, 100, 250, 1000};
    for (size_t i = 0; i < 2 * COUNT_OF(levels); i++) {
        const int moved = i % 2 ? 9 : 1;
        output_of(
            "awk 'BEGIN { print \"order,test,time (ms)\"; for (o = 1; o <= 34; o++) for (t = 0; t < 9; t++) "
            "print o \",t\" t \",\" %g * (o > 17 && t < %d ? 1.02 : 1) }' >a.csv",
            levels[i / 2], moved);
        cr_expect_eq(count_parts(verdicts_of("report a.csv --previous 1"), "|regressed"), (size_t)moved,
                     "%d tests at %g ms", moved, levels[i / 2]);
    }
}

/* Multiplies the first `count` samples of t0 at the order by the factor. */
static void add_outliers(uint32_t order, uint32_t count, double factor)
{
    output_of("awk -F, -v OFS=, '$1 == %u && $2 == \"t0\" && seen++ < %u { $3 *= %g } { print }' "
              "a.csv >b.csv && mv b.csv a.csv",
              order, count, factor);
}

Test(two_levels, a_far_outlier_in_either_of_two_runs_hides_no_slowdown)
{
    static const double factors[] = {1.5, 3, 100, 0.1};
    for (uint64_t i = 0; i < 2 * COUNT_OF(factors); i++) {
        two_quiet_runs(2 * i, 1, 1.15);
        add_outliers(1 + i % 2, 1, factors[i / 2]);
        cr_expect_eq(count_lines(verdicts_of("report a.csv"), "t0|regressed"), 1, "case %d", (int)i);
        two_quiet_runs(2 * i, 0, 1);
        add_outliers(1 + i % 2, 1, factors[i / 2]);
        cr_expect_eq(count_lines(verdicts_of("report a.csv"), "t0|unchanged"), 1, "case %d", (int)i);
    }
}

Test(two_levels, slow_samples_hide_no_slowdown_from_a_history)
{
    for (uint32_t outliers = 1; outliers <= 2; outliers++) {
        slow_down(1, 30, 1.2);
        simulate_history("a.csv", (struct history_plan){20, 30, 5, 0.005, 0.005, 0, slowed, .seed = 1});
        add_outliers(30, outliers, 10);
        cr_expect_eq(count_lines(verdicts_of("report a.csv"), "t0|regressed"), 1, "%u outliers", outliers);
    }
}
