/* The search for culprits, with a simulated program. */
#include "tests/support/noise.h"
#include "tests/support/simulated_executor.h"
#include "ui/views/measure/live_commits.h"

SUITE(bisection);

/* A test's, or a metric's of one test. */
struct series_plan {
    size_t culprit;
    double shift, noise;
};

/* `versions` has a letter for each. The value is 1 at a, 10% more at b, and so on, or as `series` says. An x
 * does not build, an f fails to run, a - lacks the test, and a ? is an a that fails from execution 40 on. */
struct scenario {
    const char *versions;
    struct series_plan series[2];
    double offset;
    size_t last_execution; /* after which the executor stops; 0 for none */
};

static double commit_value(struct simulation *simulation, size_t version, size_t test, size_t metric)
{
    const struct scenario *scenario = simulation->data;
    const struct series_plan *series = &scenario->series[test + metric];
    const char letter = scenario->versions[version];
    if (letter == '-')
        return NOT_REPORTED;
    const double level =
        pow(1.1, letter == '?' ? 0 : letter - 'a') * (version >= series->culprit ? 1 + series->shift : 1);
    return scenario->offset + level * exp(series->noise * random_normal(&simulation->seed));
}

static enum step_status commit_build(struct simulation *simulation, size_t version)
{
    return ((const struct scenario *)simulation->data)->versions[version] == 'x' ? STEP_FAILED : STEP_DONE;
}

static enum step_status commit_execution(struct simulation *simulation, size_t version)
{
    const struct scenario *scenario = simulation->data;
    if (scenario->last_execution && simulation->executions > scenario->last_execution)
        return STEP_STOPPED;
    const char letter = scenario->versions[version];
    return letter == 'f' || (letter == '?' && simulation->executions >= 40) ? STEP_FAILED : STEP_DONE;
}

static struct simulation simulation_of(struct scenario *scenario)
{
    return (struct simulation){.value = commit_value,
                               .build_status = commit_build,
                               .execution_status = commit_execution,
                               .version_count = strlen(scenario->versions),
                               .data = scenario};
}

static const char *findings_of(const struct bisection *bisection)
{
    static const char *const outcomes[] = {"culprit", "range", "none"};
    struct texts findings = {0};
    for (size_t i = 0; i < bisection->findings.count; i++) {
        const struct bisect_finding *finding = &bisection->findings.items[i];
        const size_t *compared = finding->comparison->versions;
        cr_assert(compared[SIDE_OLD] == finding->good && compared[SIDE_NEW] == finding->bad);
        *PUSH(&scratch, &findings) =
            arena_printf(&scratch, "%s %zu..%zu %s", outcomes[finding->outcome], finding->good, finding->bad,
                         finding->row ? verdict_names[finding->row->judgement.verdict] : "-");
    }
    cr_assert_eq(bisection->phase, PHASE_DONE);
    return texts_join(&scratch, &findings, ", ");
}

static struct bisection expect_findings(struct simulation *simulation, const char *expected)
{
    const struct bisection bisection = simulate_bisection(&scratch, simulation);
    expect_text(findings_of(&bisection), expected);
    return bisection;
}

Test(bisection, each_commit_is_found_in_the_fewest_builds)
{
    for (size_t culprit = 1; culprit <= 16; culprit++) {
        struct scenario scenario = {.versions = "aaaaaaaaaaaaaaaaa", .series = {{culprit, 0.1, 0.02}}};
        struct simulation simulation = simulation_of(&scenario);
        simulation.seed = culprit;
        expect_findings(&simulation,
                        arena_printf(&scratch, "culprit %zu..%zu regressed", culprit - 1, culprit));
        cr_expect_eq(simulation.builds, 6);
    }
}

Test(bisection, histories)
{
    static const struct {
        const char *versions, *findings;
        enum step_status end;
        size_t ending_version;
    } cases[] = {
        {"ab", "culprit 0..1 regressed", STEP_DONE, 0},
        {"aaaaa", "none 0..4 unchanged", STEP_DONE, 0},
        {"bbbaa", "none 0..4 improved", STEP_DONE, 0},
        {"aaaxf-abb", "culprit 6..7 regressed", STEP_DONE, 0},
        {"aaaxf-bbb", "range 2..6 regressed", STEP_DONE, 0},
        {"axxxb", "range 0..4 regressed", STEP_DONE, 0},
        {"aabbbbbcc", "culprit 1..2 regressed, culprit 6..7 regressed", STEP_DONE, 0},
        {"aabcccccd", "culprit 1..2 regressed, culprit 2..3 regressed, culprit 7..8 regressed", STEP_DONE, 0},
        {"axbbbbbcc", "range 0..2 regressed, culprit 6..7 regressed", STEP_DONE, 0},
        {"aaaa?aabb", "culprit 6..7 regressed", STEP_DONE, 0},
        {"aaaa?bbbb", "range 3..5 regressed", STEP_DONE, 0},
        {"?abbbbbbb", "range 0..8 regressed", STEP_FAILED, 0},
        {"aabbx", "none 0..4 -", STEP_FAILED, 4},
        {"aabbf", "none 0..4 failed", STEP_FAILED, 4},
        {"-aabb", "none 0..4 added", STEP_DONE, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct scenario scenario = {.versions = cases[i].versions};
        struct simulation simulation = simulation_of(&scenario);
        const struct bisection bisection = expect_findings(&simulation, cases[i].findings);
        cr_expect(bisection.end.status == cases[i].end && bisection.ending_version == cases[i].ending_version,
                  "%s", cases[i].versions);
    }
}

Test(bisection, a_small_culprit_is_found_on_either_side_of_a_large_one)
{
    for (size_t small = 2; small <= 7; small += 5) {
        struct scenario scenario = {.versions = "aaaaeeeee", .series = {{small, 0.08, 0.005}}};
        struct simulation simulation = simulation_of(&scenario);
        expect_findings(&simulation, small == 2 ? "culprit 1..2 regressed, culprit 3..4 regressed"
                                                : "culprit 3..4 regressed, culprit 6..7 regressed");
    }
}

Test(bisection, noisy_ends_are_unsure_and_nothing_else_is_built)
{
    struct scenario scenario = {.versions = "aaaaa", .series = {{0, 0, 0}, {0, 0, 0.5}}};
    struct simulation simulation = simulation_of(&scenario);
    simulation.test_count = 2;
    expect_findings(&simulation, "none 0..4 unsure");
    cr_expect_eq(simulation.builds, 2);
}

Test(bisection, values_may_be_zero_or_negative)
{
    for (int offset = -2; offset < 0; offset++) {
        struct scenario scenario = {.versions = "aaabbbbbb", .offset = offset};
        struct simulation simulation = simulation_of(&scenario);
        expect_findings(&simulation, "culprit 2..3 regressed");
    }
}

Test(bisection, a_fall_is_followed_where_higher_is_better_and_any_change_of_a_named_metric)
{
    struct metric metric = {.name = "score", .title = "score", .unit = "", .better = BETTER_HIGHER};
    struct scenario scenario = {.versions = "ccbbbbbaa"};
    struct simulation simulation = simulation_of(&scenario);
    simulation.metrics = &metric;
    expect_findings(&simulation, "culprit 1..2 regressed, culprit 6..7 regressed");

    metric.better = BETTER_UNKNOWN;
    expect_findings(&simulation, "none 0..8 changed");
    simulation.selection.metrics = (struct texts){(const char *[]){"score"}, 1, 1};
    expect_findings(&simulation, "culprit 1..2 changed, culprit 6..7 changed");
}

static double creeping(struct simulation *simulation, size_t version, size_t test, size_t metric)
{
    (void)simulation, (void)test, (void)metric;
    return pow(1.008, (double)version);
}

Test(bisection, a_gradual_slowdown_gives_ranges_and_no_culprit)
{
    struct simulation simulation = {.value = creeping, .version_count = 33};
    const struct bisection bisection = simulate_bisection(&scratch, &simulation);
    size_t narrowest = SIZE_MAX, covered = 0;
    for (size_t i = 0; i < bisection.findings.count; i++) {
        const struct bisect_finding *finding = &bisection.findings.items[i];
        cr_expect_eq(finding->outcome, OUTCOME_RANGE);
        narrowest = MIN(narrowest, finding->bad - finding->good);
        covered += finding->bad - finding->good;
    }
    cr_expect_eq(narrowest, 4); /* two commits make 1.6%, and four 3.2% */
    cr_expect_geq(covered, 24);
}

static double misleading_at_first(struct simulation *simulation, size_t version, size_t test, size_t metric)
{
    (void)test, (void)metric;
    return version >= 7 || (version == 4 && simulation->executions < 40) ? 1.1 : 1;
}

Test(bisection, a_wrong_turn_is_not_confirmed_and_the_search_starts_again)
{
    struct simulation simulation = {.value = misleading_at_first, .version_count = 9};
    cr_expect_eq(expect_findings(&simulation, "culprit 6..7 regressed").needed_score, 12);
}

Test(bisection, whenever_it_is_stopped_it_gives_only_what_is_confirmed)
{
    struct texts seen = {0};
    struct scenario scenario = {.versions = "aabbbbbdd"};
    for (bool is_stopped = true; is_stopped;) {
        scenario.last_execution++;
        struct simulation simulation = simulation_of(&scenario);
        const struct bisection bisection = simulate_bisection(&scratch, &simulation);
        texts_add_once(&scratch, &seen, findings_of(&bisection));
        is_stopped = bisection.end.status == STEP_STOPPED;
        cr_assert_leq(simulation.executions, scenario.last_execution + 2);
    }
    expect_text(texts_join(&scratch, &seen, "\n"), "none 0..8 unsure\n"
                                                   "range 0..8 regressed\n"
                                                   "culprit 6..7 regressed\n"
                                                   "range 0..6 regressed, culprit 6..7 regressed\n"
                                                   "culprit 1..2 regressed, culprit 6..7 regressed");
}

Test(bisection, a_worse_row_that_settles_later_is_followed)
{
    struct scenario scenario = {.versions = "aaaaaaaaa", .series = {{2, 0.05, 0}, {6, 0.5, 0.3}}};
    struct simulation simulation = simulation_of(&scenario);
    simulation.test_count = 2;
    simulation.selects_tests = true;
    const struct bisection bisection = expect_findings(&simulation, "culprit 5..6 regressed");
    expect_text(bisection.followed->test, "t1");
    cr_expect_gt(bisection.followed->judgement.pairs, 9);
    cr_expect_eq(simulation.wanted_tests, 1);
}

Test(bisection, an_unrelated_noisy_row_is_not_waited_for)
{
    struct scenario scenario = {.versions = "aa", .series = {{1, 0.2, 0}, {0, 0, 0.3}}};
    struct simulation simulation = simulation_of(&scenario);
    simulation.test_count = 2;
    cr_expect_leq(expect_findings(&simulation, "culprit 0..1 regressed").comparison->pairs, 18);
}

Test(bisection, the_least_noisy_metric_of_one_slowdown_is_followed)
{
    const struct metric metrics[] = {
        {.name = "real_time", .unit = "s", .better = BETTER_LOWER, .importance = IMPORTANCE_HEADLINE},
        {.name = "cpu_time", .unit = "s", .better = BETTER_LOWER, .importance = IMPORTANCE_MINOR}};
    struct scenario scenario = {.versions = "aaaaa", .series = {{2, 0.22, 0.05}, {2, 0.2, 0.005}}};
    struct simulation simulation = simulation_of(&scenario);
    simulation.metrics = metrics;
    simulation.metric_count = 2;
    expect_text(expect_findings(&simulation, "culprit 1..2 regressed").followed->metric->name, "cpu_time");

    scenario.series[0] = (struct series_plan){4, 2, 0.05};
    expect_text(expect_findings(&simulation, "culprit 3..4 regressed").followed->metric->name, "real_time");
}

/* Version 3 adds a tenth, and version 12 doubles the time, so that it is found first. */
static double with_two_steps_checking_the_screen(struct simulation *simulation, size_t version, size_t test,
                                                 size_t metric)
{
    (void)test, (void)metric;
    const struct bisection *bisection = simulation->data;
    struct version items[16] = {0};
    const struct versions versions = {.items = items, .count = COUNT_OF(items)};
    const struct progress progress = {.versions = &versions, .bisection = bisection};
    for (size_t i = 3; bisection->queue.count > 1 && i < 16; i++)
        cr_assert_neq(live_commit_of(&progress, i).state, COMMIT_GOOD, "commit %zu", i);
    return (version >= 3 ? 1.1 : 1) * (version >= 12 ? 2 : 1);
}

Test(bisection, no_slowed_commit_is_shown_as_good_once_an_earlier_slowdown_is_known)
{
    struct bisection bisection = {0};
    simulate_bisection_into(&scratch,
                            &(struct simulation){.value = with_two_steps_checking_the_screen,
                                                 .version_count = 16,
                                                 .data = &bisection},
                            &bisection);
    cr_expect_eq(bisection.findings.count, 2);
}
