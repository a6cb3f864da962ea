#include "tests/support/simulated_executor.h"

#include "src/analysis/rules/rules.h"

static const struct metric time_metric = {
    .name = "time", .title = "time", .unit = "s", .better = BETTER_LOWER, .exactness = MEASURED};

static struct texts test_names; /* in `scratch` */

static struct step_result result_of(struct arena *arena, enum step_status status, size_t version)
{
    if (status == STEP_DONE)
        return (struct step_result){0};
    return (struct step_result){status, arena_printf(arena, "reason of %zu", version),
                                arena_printf(arena, "output of %zu", version)};
}

static struct step_result build(void *context, size_t version, struct arena *arena)
{
    struct simulation *simulation = context;
    simulation->builds += !simulation->is_built[version];
    simulation->is_built[version] = true;
    return result_of(
        arena, simulation->build_status ? simulation->build_status(simulation, version) : STEP_DONE, version);
}

static void report_test(struct simulation *simulation, size_t version, size_t test,
                        struct observations *observations)
{
    for (size_t metric = 0; metric < simulation->metric_count; metric++) {
        struct observation *observation = &observations->items[observations->count];
        *observation = (struct observation){test_names.items[test], &simulation->metrics[metric],
                                            simulation->value(simulation, version, test, metric)};
        if (simulation->rewrite)
            simulation->rewrite(observation, version);
        observations->count += observation->value != NOT_REPORTED;
    }
}

static struct step_result execute(void *context, size_t version, const struct texts *tests,
                                  struct arena *arena, struct observations *observations)
{
    struct simulation *simulation = context;
    if (!simulation->is_built[version])
        cr_assert_fail("version %zu was not built", version);
    simulation->wanted_tests = tests ? tests->count : 0;
    const enum step_status status =
        simulation->execution_status ? simulation->execution_status(simulation, version) : STEP_DONE;
    observations->capacity = simulation->test_count * simulation->metric_count;
    observations->items = NEW(arena, struct observation, observations->capacity);
    for (size_t test = 0; status == STEP_DONE && test < simulation->test_count; test++)
        if (!simulation->selects_tests || !tests || texts_have(tests, test_names.items[test]))
            report_test(simulation, version, test, observations);
    simulation->executions++;
    return result_of(arena, status, version);
}

struct setup {
    struct executor executor;
    struct criteria criteria;
    struct paired_options options;
};

static void set_up(struct simulation *simulation, struct setup *setup)
{
    simulation->version_count = MAX(simulation->version_count, 2);
    simulation->test_count = MAX(simulation->test_count, 1);
    simulation->metric_count = MAX(simulation->metric_count, 1);
    simulation->metrics = simulation->metrics ? simulation->metrics : &time_metric;
    for (size_t test = test_names.count; test < simulation->test_count; test++)
        *PUSH(&scratch, &test_names) = arena_printf(&scratch, "t%zu", test);
    setup->executor = (struct executor){simulation, simulation->version_count, build, execute};
    setup->criteria = rule_defaults(rules[0]);
    setup->criteria.threshold = simulation->threshold ? *simulation->threshold : NAN;
    setup->options = (struct paired_options){
        .criteria = &setup->criteria, .selection = simulation->selection, .seed = simulation->seed};
}

struct paired_comparison simulate_pairs(struct arena *arena, struct simulation *simulation)
{
    struct setup setup;
    set_up(simulation, &setup);
    struct paired_comparison comparison = {.versions = {0, 1}};
    paired_measure(arena, &setup.executor, &setup.options, &comparison);
    return comparison;
}

void simulate_bisection_into(struct arena *arena, struct simulation *simulation, struct bisection *bisection)
{
    struct setup setup;
    set_up(simulation, &setup);
    bisect_search(arena, &setup.executor, &setup.options, bisection);
}

struct bisection simulate_bisection(struct arena *arena, struct simulation *simulation)
{
    struct bisection bisection = {0};
    simulate_bisection_into(arena, simulation, &bisection);
    return bisection;
}
