/* Measuring in pairs, with a simulated program. */
#include "tests/support/noise.h"
#include "tests/support/simulated_executor.h"

SUITE(pairs);

#define METRIC(name_, importance_)                                                                     \
    {                                                                                                  \
        .name = (name_), .title = (name_), .unit = "s", .better = BETTER_LOWER, .exactness = MEASURED, \
        .importance = (importance_)                                                                    \
    }

static const char *verdicts_of(const struct paired_comparison *comparison)
{
    struct texts verdicts = {0};
    for (size_t i = 0; i < comparison->rows.count; i++) {
        const struct paired_row *row = &comparison->rows.items[i];
        *PUSH(&scratch, &verdicts) =
            arena_printf(&scratch, "%s:%s", row->test, verdict_names[row->judgement.verdict]);
    }
    return texts_join(&scratch, &verdicts, " ");
}

/* For each test, or each metric of one test. */
struct effect {
    double shift, noise;
};

static double with_effect(struct simulation *simulation, size_t version, size_t test, size_t metric)
{
    const struct effect *effect = (const struct effect *)simulation->data + test + metric;
    return (1 + effect->shift * (double)version) * exp(effect->noise * random_normal(&simulation->seed));
}

static double steady(struct simulation *simulation, size_t version, size_t test, size_t metric)
{
    (void)simulation, (void)version, (void)test, (void)metric;
    return 1;
}

static size_t count_false_alarms(struct simulation plan, size_t trials)
{
    size_t alarms = 0;
    for (plan.seed = 0; plan.seed < trials; plan.seed++) {
        struct arena arena = {0};
        struct simulation simulation = plan;
        const enum verdict verdict = simulate_pairs(&arena, &simulation).rows.items[0].judgement.verdict;
        alarms += verdict == VERDICT_REGRESSED || verdict == VERDICT_IMPROVED;
        arena_release(&arena);
    }
    return alarms;
}

static double slower_when_second(struct simulation *simulation, size_t version, size_t test, size_t metric)
{
    (void)version, (void)test, (void)metric;
    return simulation->executions % 2 ? 1.05 : 1;
}

Test(pairs, the_coin_makes_a_cost_of_running_second_harmless)
{
    cr_expect_leq(count_false_alarms((struct simulation){.value = slower_when_second}, 400), 20);
}

Test(pairs, a_threshold_of_zero_keeps_false_alarms_below_five_percent)
{
    const struct simulation plan = {
        .value = with_effect, .data = &(struct effect){0, 0.1}, .threshold = &(double){0}};
    cr_expect_leq(count_false_alarms(plan, 400), 20);
}

static double slow_at_first(struct simulation *simulation, size_t version, size_t test, size_t metric)
{
    (void)test, (void)metric;
    return simulation->executions < 2 ? 5 + (double)version : 1;
}

Test(pairs, the_first_executions_are_not_recorded)
{
    struct simulation simulation = {.value = slow_at_first};
    const struct paired_comparison comparison = simulate_pairs(&scratch, &simulation);
    expect_text(verdicts_of(&comparison), "t0:unchanged");
    cr_expect_eq(simulation.executions, 2 + 2 * 8);
    cr_expect_eq(comparison.rows.items[0].values[SIDE_NEW].items[0], 1);
}

Test(pairs, settled_rows_are_left_out_and_the_kept_values_give_the_same_judgements)
{
    struct effect effects[] = {{0.2, 0.01}, {0, 0.001}, {-0.1, 0.05}, {0, 0.5}};
    struct simulation simulation = {
        .value = with_effect, .data = effects, .test_count = 4, .selects_tests = true};
    const struct paired_comparison comparison = simulate_pairs(&scratch, &simulation);
    expect_text(verdicts_of(&comparison), "t0:regressed t1:unchanged t2:improved t3:unsure");
    cr_expect_eq(comparison.pairs, MAX_PAIRS);
    cr_expect_eq(comparison.tested_rows, 4);
    cr_expect_eq(simulation.wanted_tests, 1);
    cr_expect_eq(comparison.rows.items[1].values[SIDE_OLD].count, 8);
    for (size_t i = 0; i < comparison.rows.count; i++) {
        const struct paired_row *row = &comparison.rows.items[i];
        const struct paired_values values = {row->metric, row->values[SIDE_OLD].items,
                                             row->values[SIDE_NEW].items, row->values[SIDE_NEW].count};
        const struct paired_judgement again = judge_paired_values(&values, 0.02, comparison.tested_rows);
        cr_expect(again.verdict == row->judgement.verdict && again.pairs == row->judgement.pairs &&
                  again.change == row->judgement.change && again.low == row->judgement.low &&
                  again.high == row->judgement.high);
    }
}

Test(pairs, only_selected_tests_become_rows_and_are_asked_for)
{
    struct simulation simulation = {
        .value = steady, .test_count = 3, .selection.filter = &(struct pattern){.text = "t1"}};
    const struct paired_comparison comparison = simulate_pairs(&scratch, &simulation);
    expect_text(verdicts_of(&comparison), "t1:unchanged");
    cr_expect_eq(simulation.wanted_tests, 1);

    simulation = (struct simulation){.value = steady, .test_count = 3};
    simulate_pairs(&scratch, &simulation);
    cr_expect_eq(simulation.wanted_tests, 0);
}

Test(pairs, each_metric_has_its_own_threshold)
{
    struct metric metrics[] = {METRIC("time", 0), METRIC("size", 0), METRIC("lenient", 0)};
    metrics[1].exactness = EXACT;
    metrics[2].has_threshold = true;
    metrics[2].threshold = 0.1;
    struct effect effects[] = {{0.01, 0}, {0.01, 0}, {0.05, 0}};
    struct simulation simulation = {
        .value = with_effect, .data = effects, .metrics = metrics, .metric_count = 3};
    const struct paired_comparison comparison = simulate_pairs(&scratch, &simulation);
    expect_text(verdicts_of(&comparison), "t0:unchanged t0:regressed t0:unchanged");
}

/* Of a wall time and a minor metric called `name`. */
static struct paired_comparison measure_with_minor(const char *name, struct effect wall, struct effect minor)
{
    const struct metric metrics[] = {METRIC("time", IMPORTANCE_HEADLINE), METRIC(name, IMPORTANCE_MINOR)};
    struct effect effects[] = {wall, minor};
    struct simulation simulation = {
        .value = with_effect, .data = effects, .metrics = metrics, .metric_count = 2};
    return simulate_pairs(&scratch, &simulation);
}

Test(pairs, a_hidden_metric_neither_counts_nor_keeps_the_measuring_going)
{
    const struct paired_comparison comparison =
        measure_with_minor("iterations", (struct effect){0, 0}, (struct effect){0.3, 1});
    expect_text(verdicts_of(&comparison), "t0:unchanged t0:unsure");
    cr_expect(comparison.pairs == 8 && comparison.tested_rows == 1);
}

Test(pairs, hidden_metrics_are_measured_if_named_or_alone)
{
    const struct metric metrics[] = {METRIC("iterations", IMPORTANCE_MINOR), METRIC("time", 0)};
    struct effect effects[] = {{0.3, 0.2}, {0, 0}};
    for (size_t is_named = 0; is_named < 2; is_named++) {
        struct simulation simulation = {
            .value = with_effect, .data = effects, .metrics = metrics, .metric_count = 1 + is_named};
        simulation.selection.metrics = (struct texts){(const char *[]){"iterations"}, is_named, 1};
        const struct paired_comparison comparison = simulate_pairs(&scratch, &simulation);
        expect_text(verdicts_of(&comparison), "t0:regressed");
    }
}

Test(pairs, a_slower_cpu_time_does_not_hide_behind_the_wall_time)
{
    struct paired_comparison comparison =
        measure_with_minor("cpu_time", (struct effect){0, 0}, (struct effect){0.3, 0.2});
    expect_text(verdicts_of(&comparison), "t0:unchanged t0:regressed");
    cr_expect(comparison.pairs > 8 && comparison.tested_rows == 2 && comparison.rows.items[1].is_shown);

    comparison = measure_with_minor("cpu_time", (struct effect){0.5, 0}, (struct effect){0.3, 1});
    cr_expect_eq(comparison.pairs, comparison.rows.items[0].judgement.pairs);
    comparison = measure_with_minor("cpu_time", (struct effect){0, 0}, (struct effect){-0.3, 0.3});
    cr_expect_eq(comparison.pairs, 8);
}

static void shrink_system_time(struct observation *observation, size_t version)
{
    (void)version;
    observation->value /= text_equal(observation->metric->name, "system") ? 1000 : 1;
}

Test(pairs, a_negligible_system_time_is_not_waited_for)
{
    const struct metric metrics[] = {METRIC("time", IMPORTANCE_HEADLINE), METRIC("system", IMPORTANCE_MINOR)};
    struct effect effects[] = {{0, 0}, {1, 0.5}};
    struct simulation simulation = {.value = with_effect,
                                    .rewrite = shrink_system_time,
                                    .data = effects,
                                    .metrics = metrics,
                                    .metric_count = 2};
    cr_expect_eq(simulate_pairs(&scratch, &simulation).pairs, 8);
    cr_expect_gt(measure_with_minor("system", effects[0], effects[1]).pairs, 8);
}

/* Each test has a text with a letter for each pair, the last of which repeats, for the old side and for the
 * new: v for a value, f for a failure, and - for nothing. */
static double scripted(struct simulation *simulation, size_t version, size_t test, size_t metric)
{
    const char *script = ((const char **)simulation->data)[2 * test + version];
    const char letter = script[MIN(simulation->executions / 2, strlen(script) - 1)];
    return letter == 'v' ? 1 : letter == 'f' && metric == 0 ? NAN : NOT_REPORTED;
}

Test(pairs, a_test_that_lacks_a_side_for_three_pairs_gets_the_verdict_of_that)
{
    const char *scripts[] = {"v", "-", "v", "f", "f", "v", "f", "f", "v", "vvvf", "vvv-", "vvv-", "-", "v"};
    struct simulation simulation = {.value = scripted, .data = (void *)scripts, .test_count = 7};
    const struct paired_comparison comparison = simulate_pairs(&scratch, &simulation);
    expect_text(verdicts_of(&comparison),
                "t0:removed t1:failed t2:fixed t3:failing t4:failed t5:unsure t6:added");
    cr_expect_eq(comparison.tested_rows, 2);
    cr_expect_eq(simulation.executions, 26); /* t4 has 3 whole pairs and 10 failed ones */
    cr_expect_eq(comparison.rows.items[6].sides[SIDE_NEW].value, 1);
    cr_expect_eq(comparison.end.status, STEP_DONE);
}

Test(pairs, a_test_that_is_missing_now_and_then_loses_only_those_pairs)
{
    const char *scripts[] = {"v", "v", "v", "-v", "v", "vvvv--v--v", "fv", "v"};
    struct simulation simulation = {.value = scripted, .data = (void *)scripts, .test_count = 4};
    const struct paired_comparison comparison = simulate_pairs(&scratch, &simulation);
    expect_text(verdicts_of(&comparison), "t0:unchanged t1:unchanged t2:unchanged t3:unchanged");
    cr_expect_eq(comparison.pairs, 8 + 4);
    cr_expect_eq(comparison.rows.items[2].judgement.pairs, 8);
}

static void fail_as_a_group(struct observation *observation, size_t version)
{
    observation->test = version ? "package.*" : "package.Parse";
    observation->value = version ? NAN : 1;
}

Test(pairs, a_failure_covers_the_other_metrics_of_its_test_and_the_tests_of_its_group)
{
    const struct metric metrics[] = {METRIC("time", 0), METRIC("other", 0)};
    struct simulation simulation = {
        .value = scripted, .data = (void *)(const char *[]){"v", "f"}, .metrics = metrics, .metric_count = 2};
    struct paired_comparison comparison = simulate_pairs(&scratch, &simulation);
    expect_text(verdicts_of(&comparison), "t0:failed t0:failed");

    simulation = (struct simulation){
        .value = steady, .rewrite = fail_as_a_group, .selection.filter = &(struct pattern){.text = "Parse"}};
    comparison = simulate_pairs(&scratch, &simulation);
    expect_text(verdicts_of(&comparison), "package.Parse:failed");
}

static void count_bytes_when_new(struct observation *observation, size_t version)
{
    static const struct metric in_bytes = {.name = "time", .title = "time", .unit = "B"};
    observation->metric = version ? &in_bytes : observation->metric;
}

Test(pairs, different_units_are_incomparable)
{
    struct simulation simulation = {.value = steady, .rewrite = count_bytes_when_new};
    const struct paired_comparison comparison = simulate_pairs(&scratch, &simulation);
    expect_text(verdicts_of(&comparison), "t0:incomparable");
    expect_text(comparison.rows.items[0].sides[SIDE_OLD].metric->unit, "s");
    cr_expect_eq(simulation.executions, 2);
}

static void rename_each_time(struct observation *observation, size_t version)
{
    static size_t count;
    observation->test = arena_printf(&scratch, "%zu-%zu", version, count++);
}

Test(pairs, names_that_keep_changing_end_the_measuring)
{
    struct simulation simulation = {.value = steady, .rewrite = rename_each_time};
    cr_expect_leq(simulate_pairs(&scratch, &simulation).rows.count, 6);
    cr_expect_leq(simulation.executions, 12);
}

/* As scripted(), for whole executions; s stops the executor. */
static enum step_status scripted_status(struct simulation *simulation, size_t version)
{
    const char *script = ((const char **)simulation->data)[version];
    const char letter = script[MIN(simulation->executions / 2, strlen(script) - 1)];
    return letter == 'v' ? STEP_DONE : letter == 'f' ? STEP_FAILED : STEP_STOPPED;
}

Test(pairs, a_failed_execution_drops_its_pair_and_lasting_failures_end_it)
{
    static const struct {
        const char *scripts[SIDE_COUNT], *verdicts;
        size_t pairs, dropped;
        enum step_status status;
        enum pair_side side;
    } cases[] = {
        {{"ffv", "vvvvffvffv"}, "t0:unchanged", 8, 6, STEP_DONE, SIDE_OLD},
        {{"v", "vvvf"}, "t0:failed", 2, 10, STEP_FAILED, SIDE_NEW},
        {{"vvfffv", "vvvvvvffffv"}, "t0:unchanged", 8, 7, STEP_DONE, SIDE_OLD},
        {{"v", "f"}, "t0:failed", 0, 3, STEP_FAILED, SIDE_NEW},
        {{"f", "v"}, "t0:unsure", 0, 3, STEP_FAILED, SIDE_OLD},
        {{"vvf", "vvf"}, "t0:failing", 1, 10, STEP_FAILED, SIDE_OLD},
        {{"f", "f"}, "", 0, 3, STEP_FAILED, SIDE_OLD},
        {{"v", "vvvvs"}, "t0:unsure", 3, 0, STEP_STOPPED, SIDE_NEW},
        {{"s", "v"}, "", 0, 0, STEP_STOPPED, SIDE_OLD},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct simulation simulation = {
            .value = steady, .execution_status = scripted_status, .data = (void *)cases[i].scripts};
        const struct paired_comparison comparison = simulate_pairs(&scratch, &simulation);
        expect_text(verdicts_of(&comparison), cases[i].verdicts);
        cr_expect(comparison.pairs == cases[i].pairs && comparison.dropped_pairs == cases[i].dropped,
                  "case %zu", i);
        cr_expect(comparison.end.status == cases[i].status && comparison.ending_side == cases[i].side,
                  "case %zu", i);
        if (cases[i].status != STEP_DONE)
            expect_text(comparison.end.output_end, arena_printf(&scratch, "output of %d", cases[i].side));
    }
}

Test(pairs, failures_of_the_new_side_keep_the_measuring_going_until_they_are_settled)
{
    static const struct {
        const char *scripts[SIDE_COUNT];
        size_t pairs_in_all;
        enum verdict verdict;
    } cases[] = {
        {{"v", "vfvvfvvfvvfvvfvvfvvfvvfv"}, 23, VERDICT_FAILED}, /* at the 8th: 9 / 2^8 <= 0.05 */
        {{"vvvvvvvvvvvvvvfv", "vfv"}, 15, VERDICT_UNCHANGED},
        {{"v", "vfv"}, 2 + MAX_PAIRS, VERDICT_UNSURE},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const bool is_of_test = i % 2;
        struct simulation simulation = {.value = is_of_test ? scripted : steady,
                                        .execution_status = is_of_test ? NULL : scripted_status,
                                        .data = (void *)cases[i / 2].scripts};
        const struct paired_comparison comparison = simulate_pairs(&scratch, &simulation);
        cr_expect_eq(comparison.failures.verdict, cases[i / 2].verdict, "case %zu", i);
        cr_expect_eq(comparison.failures.test != NULL, is_of_test, "case %zu", i);
        cr_expect_eq(MIN(simulation.executions / 2, MAX_PAIRS), MIN(cases[i / 2].pairs_in_all, MAX_PAIRS),
                     "case %zu", i);
    }
}

static enum step_status fail_in_turn(struct simulation *simulation, size_t version)
{
    return simulation->executions / 2 % 2 == version ? STEP_FAILED : STEP_DONE;
}

Test(pairs, sides_that_fail_in_turn_do_not_run_for_ever)
{
    struct simulation simulation = {.value = steady, .execution_status = fail_in_turn};
    const struct paired_comparison comparison = simulate_pairs(&scratch, &simulation);
    cr_expect(comparison.end.status == STEP_FAILED && comparison.dropped_pairs == MAX_PAIRS);
}

Test(pairs, a_failed_build_ends_it_before_any_execution)
{
    struct simulation simulation = {
        .value = steady, .build_status = scripted_status, .data = (void *)(const char *[]){"v", "f"}};
    const struct paired_comparison comparison = simulate_pairs(&scratch, &simulation);
    cr_expect(comparison.end.status == STEP_FAILED && comparison.ending_side == SIDE_NEW);
    expect_text(comparison.end.reason, "reason of 1");
    cr_expect_eq(simulation.executions, 0);
}

static double one_slower_of_many(struct simulation *simulation, size_t version, size_t test, size_t metric)
{
    (void)simulation, (void)metric;
    return test == 7777 && version ? 1.1 : 1;
}

Test(pairs, one_slowdown_is_found_among_ten_thousand_rows)
{
    struct simulation simulation = {.value = one_slower_of_many, .test_count = 10000};
    const struct paired_comparison comparison = simulate_pairs(&scratch, &simulation);
    cr_expect_eq(comparison.rows.items[7777].judgement.verdict, VERDICT_REGRESSED);
    cr_expect_eq(comparison.pairs, 23); /* the first n with (n + 1) / 2^n <= 0.05 / 10000 */
    cr_expect_eq(comparison.rows.items[0].metric, comparison.rows.items[9999].metric);
}
