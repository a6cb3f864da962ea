/* Paired comparisons and bisections on recorded timings of a busy machine. benchtop-benchmarks(7) has the
 * method. In the environment, REPLAY_SCALE multiplies the number of trials. */
#include <stdio.h>
#include <stdlib.h>

#include "src/base/intern.h"
#include "tests/support/simulated_executor.h"

SUITE(timings);

enum clock { CLOCK_WALL, CLOCK_CPU, CLOCK_COUNT };
static const char *const clock_names[CLOCK_COUNT] = {"wall", "CPU"};

enum disturbance { UNDISTURBED, DRIFT, CAUCHY };
static const char *const disturbance_names[] = {"", ", drift", ", Cauchy"};

/* Of two programs in two recordings, each in the order taken. */
static struct recording VEC_OF(double) recordings[4][CLOCK_COUNT];

static void load_recordings(void)
{
    char *text = output_of("gzip -dc \"$CORPUS\"/timings/timings.csv.gz | tail -n +2 | cut -d, -f1,3,4,7");
    size_t lines = 0;
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n"), lines++) {
        char *field = strchr(line, ',');
        const double wall = strtod(field + 1, &field), cpu = strtod(field + 1, &field);
        struct recording *clocks = recordings[2 * starts_with(line, "mem") + (field[1] == '2')];
        *PUSH(&scratch, &clocks[CLOCK_WALL]) = wall;
        *PUSH(&scratch, &clocks[CLOCK_CPU]) = cpu;
    }
    cr_assert_eq(lines, 18885);
}

static size_t count_trials(size_t trials)
{
    const char *scale = getenv("REPLAY_SCALE");
    return trials * (scale ? strtoul(scale, NULL, 10) : 1);
}

/* One trial reads a recording from a random place on, and starts over at its end. */
struct replay {
    const struct recording *recording;
    size_t next;
    enum disturbance disturbance;
    double shift;       /* of the first test, at each culprit */
    size_t culprits[2]; /* 0 for none */
    bool is_unbuildable[MAX_SIMULATED_VERSIONS];
};

static double random_fraction(uint64_t *seed)
{
    return (random_below(seed, 1U << 30) + 0.5) / (1U << 30);
}

static double replay_value(struct simulation *simulation, size_t version, size_t test, size_t metric)
{
    (void)metric;
    struct replay *replay = simulation->data;
    replay->next = replay->next + 1 < replay->recording->count ? replay->next + 1 : 0;
    double value = replay->recording->items[replay->next];
    for (size_t i = 0; i < COUNT_OF(replay->culprits) && test == 0; i++)
        value *= replay->culprits[i] && version >= replay->culprits[i] ? 1 + replay->shift : 1;
    if (replay->disturbance == DRIFT)
        value *= pow(1.03, (double)simulation->executions);
    if (replay->disturbance == CAUCHY)
        value *= exp(clamp(0.05 * tan(M_PI * (random_fraction(&simulation->seed) - 0.5)), -20, 20));
    return value;
}

/* A build takes as long as 200 to 400 executions. */
static enum step_status replay_build(struct simulation *simulation, size_t version)
{
    struct replay *replay = simulation->data;
    replay->next = (replay->next + 200 + random_below(&simulation->seed, 201)) % replay->recording->count;
    return replay->is_unbuildable[version] ? STEP_FAILED : STEP_DONE;
}

static struct simulation begin_trial(struct replay *replay, enum clock clock, size_t trial)
{
    struct simulation simulation = {.value = replay_value, .seed = hash_word(trial, 0), .data = replay};
    replay->recording = &recordings[trial % COUNT_OF(recordings)][clock];
    replay->next = random_below(&simulation.seed, (uint32_t)replay->recording->count);
    return simulation;
}

struct comparison_case {
    enum clock clock;
    enum disturbance disturbance;
    size_t rows;
    double shift;
    size_t trials;
    double min_called, max_called, max_executions; /* the targets: percentages, and a median */
};

/* Without a shift, whether any row is a false alarm; else whether the shifted row is found. */
static bool is_called(const struct paired_comparison *comparison, double shift)
{
    for (size_t i = 0; i < (shift ? 1 : comparison->rows.count); i++) {
        const enum verdict verdict = comparison->rows.items[i].judgement.verdict;
        if (verdict == VERDICT_REGRESSED || (!shift && verdict == VERDICT_IMPROVED))
            return true;
    }
    return false;
}

static void check_comparisons(const struct comparison_case *plan)
{
    const size_t trials = count_trials(plan->trials);
    double *executions = NEW(&scratch, double, trials), called = 0, unchanged = 0;
    for (size_t trial = 0; trial < trials; trial++) {
        struct arena arena = {0};
        struct replay replay = {.disturbance = plan->disturbance, .shift = plan->shift, .culprits = {1}};
        struct simulation simulation = begin_trial(&replay, plan->clock, trial);
        simulation.test_count = plan->rows;
        const struct paired_comparison comparison = simulate_pairs(&arena, &simulation);
        called += is_called(&comparison, plan->shift);
        unchanged += comparison.rows.items[0].judgement.verdict == VERDICT_UNCHANGED;
        executions[trial] = (double)simulation.executions;
        arena_release(&arena);
    }
    const double percentage = 100 * called / (double)trials, median = median_of(executions, trials);
    const char *name =
        arena_printf(&scratch, "%s, %zu row%s, %+.0f%%%s", clock_names[plan->clock], plan->rows,
                     plural(plan->rows), 100 * plan->shift, disturbance_names[plan->disturbance]);
    printf("%-28s %6zu trials: %6.2f%% called, %5.1f%% unchanged, %3.0f executions\n", name, trials,
           percentage, 100 * unchanged / (double)trials, median);
    cr_expect(percentage >= plan->min_called && percentage <= plan->max_called, "%s", name);
    cr_expect(!plan->max_executions || median <= plan->max_executions, "%s", name);
}

Test(timings, one_row)
{
    static const struct comparison_case cases[] = {
        {CLOCK_CPU, UNDISTURBED, 1, 0, 1000, 0, 2, 0},
        {CLOCK_CPU, DRIFT, 1, 0, 1000, 0, 2, 0},
        {CLOCK_CPU, CAUCHY, 1, 0, 1000, 0, 2, 0},
        {CLOCK_WALL, UNDISTURBED, 1, 0, 1000, 0, 2, 0},
        {CLOCK_WALL, DRIFT, 1, 0, 1000, 0, 2, 0},
        {CLOCK_WALL, CAUCHY, 1, 0, 1000, 0, 2, 0},
        {CLOCK_CPU, UNDISTURBED, 1, 0.05, 2000, 99, 100, 40},
        {CLOCK_WALL, UNDISTURBED, 1, 0.10, 2000, 97, 100, 90},
    };
    load_recordings();
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_comparisons(&cases[i]);
}

Test(timings, whole_suites)
{
    static const struct comparison_case cases[] = {
        {CLOCK_CPU, UNDISTURBED, 10, 0, 400, 0, 3, 0},
        {CLOCK_WALL, UNDISTURBED, 10, 0, 400, 0, 3, 0},
        {CLOCK_CPU, UNDISTURBED, 200, 0, 200, 0, 3, 0},
        {CLOCK_WALL, UNDISTURBED, 200, 0, 100, 0, 3, 0},
    };
    load_recordings();
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_comparisons(&cases[i]);
}

static enum step_status stop_after_30_pairs(struct simulation *simulation, size_t version)
{
    (void)version;
    return simulation->executions < 2 + 2 * 30 ? STEP_DONE : STEP_STOPPED;
}

/* How often `--fail-on regressed` does not pass an unchanged table. */
static void check_gate(enum clock clock, size_t rows, bool is_short)
{
    const size_t trials = count_trials(rows == 1 ? 1000 : 100);
    double failed = 0, undecided = 0;
    for (size_t trial = 0; trial < trials; trial++) {
        struct arena arena = {0};
        struct replay replay = {0};
        struct simulation simulation = begin_trial(&replay, clock, trial);
        simulation.test_count = rows;
        simulation.execution_status = is_short ? stop_after_30_pairs : NULL;
        const struct paired_comparison comparison = simulate_pairs(&arena, &simulation);
        bool has_regression = false, has_doubt = false;
        for (size_t i = 0; i < rows; i++) {
            has_regression |= comparison.rows.items[i].judgement.verdict == VERDICT_REGRESSED;
            has_doubt |= comparison.rows.items[i].judgement.may_be_large_regression;
        }
        failed += has_regression;
        undecided += has_doubt && !has_regression;
        arena_release(&arena);
    }
    const char *name = arena_printf(&scratch, "gate, %s, %zu row%s, %d pairs", clock_names[clock], rows,
                                    plural(rows), is_short ? 30 : MAX_PAIRS);
    printf("%-32s %6zu trials: %5.2f%% failed, %5.2f%% undecided\n", name, trials,
           100 * failed / (double)trials, 100 * undecided / (double)trials);
    cr_expect(is_short || 100 * (failed + undecided) / (double)trials <= (rows == 1 ? 2 : 3), "%s", name);
}

Test(timings, the_gate_on_unchanged_tables)
{
    load_recordings();
    for (enum clock clock = 0; clock < CLOCK_COUNT; clock++) {
        for (size_t is_short = 0; is_short < 2; is_short++) {
            check_gate(clock, 1, is_short);
            check_gate(clock, 200, is_short);
        }
    }
}

struct bisection_case {
    enum clock clock;
    size_t commits, culprits;
    double unbuildable; /* the share of the commits between the ends */
    double min_right, max_builds;
};

static void place_culprits(struct replay *replay, const struct bisection_case *plan, uint64_t *seed)
{
    for (size_t i = 0; i < plan->culprits; i++) {
        do
            replay->culprits[i] = 1 + random_below(seed, (uint32_t)plan->commits);
        while (i && replay->culprits[i] == replay->culprits[0]);
    }
    for (size_t version = 1; version < plan->commits; version++)
        replay->is_unbuildable[version] = random_fraction(seed) < plan->unbuildable;
}

struct score {
    size_t named;  /* culprits, each alone or with only unbuildable commits beside it */
    bool is_wrong; /* a commit or a range is blamed that holds no culprit */
};

static struct score score_findings(const struct bisection *bisection, const struct replay *replay)
{
    struct score score = {0};
    for (size_t i = 0; i < bisection->findings.count; i++) {
        const struct bisect_finding *finding = &bisection->findings.items[i];
        size_t culprits = 0, buildable = 0;
        for (size_t version = finding->good + 1; version <= finding->bad; version++) {
            culprits += version == replay->culprits[0] || version == replay->culprits[1];
            buildable += !replay->is_unbuildable[version];
        }
        if (finding->outcome != OUTCOME_NONE) {
            score.named += buildable == 1 ? culprits : 0;
            score.is_wrong = score.is_wrong || !culprits;
        }
    }
    return score;
}

static void check_bisections(const struct bisection_case *plan)
{
    const size_t trials = count_trials(1000);
    double *builds = NEW(&scratch, double, trials), *executions = NEW(&scratch, double, trials);
    double right = 0, wrong = 0;
    for (size_t trial = 0; trial < trials; trial++) {
        struct arena arena = {0};
        struct replay replay = {.shift = 0.10};
        struct simulation simulation = begin_trial(&replay, plan->clock, trial);
        simulation.version_count = plan->commits + 1;
        simulation.build_status = replay_build;
        place_culprits(&replay, plan, &simulation.seed);
        const struct bisection bisection = simulate_bisection(&arena, &simulation);
        const struct score score = score_findings(&bisection, &replay);
        right += !score.is_wrong && score.named == plan->culprits;
        wrong += score.is_wrong;
        builds[trial] = (double)simulation.builds;
        executions[trial] = (double)simulation.executions;
        arena_release(&arena);
    }
    const char *name =
        arena_printf(&scratch, "%s, %zu commits, %zu culprit%s%s", clock_names[plan->clock], plan->commits,
                     plan->culprits, plural(plan->culprits), plan->unbuildable ? ", unbuildable" : "");
    printf("%-40s %6zu trials: %6.2f%% right, %4.2f%% wrong, %2.0f builds, %4.0f executions\n", name, trials,
           100 * right / (double)trials, 100 * wrong / (double)trials, median_of(builds, trials),
           median_of(executions, trials));
    cr_expect_geq(100 * right / (double)trials, plan->min_right, "%s", name);
    cr_expect_lt(100 * wrong / (double)trials, 1, "%s", name);
    cr_expect_leq(median_of(builds, trials), plan->max_builds, "%s", name);
}

Test(timings, bisections)
{
    static const struct bisection_case cases[] = {
        {CLOCK_CPU, 16, 1, 0, 99, 6},    {CLOCK_CPU, 64, 1, 0, 99, 8},  {CLOCK_CPU, 256, 1, 0, 99, 10},
        {CLOCK_WALL, 16, 1, 0, 95, 6},   {CLOCK_WALL, 64, 1, 0, 95, 8}, {CLOCK_WALL, 256, 1, 0, 95, 10},
        {CLOCK_CPU, 64, 1, 0.15, 99, 9}, {CLOCK_CPU, 64, 2, 0, 95, 13}, {CLOCK_CPU, 64, 0, 0, 99, 2},
        {CLOCK_WALL, 64, 0, 0, 99, 2},
    };
    load_recordings();
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_bisections(&cases[i]);
}
