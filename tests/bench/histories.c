/* What awkward histories cost, on simulated data. benchtop-benchmarks(7) has the method. */
#include <math.h>
#include <stdio.h>

#include "tests/bench/measure.h"
#include "tests/support/noise.h"

BENCH(histories);

enum { GROWTH = 10 }; /* the long history has this many times the orders of the short one */
enum { NEW_TESTS = 20, ORDERS_PER_TEST = 3, GROWING_TESTS = 5 };

/* Each order brings NEW_TESTS tests, which are gone after ORDERS_PER_TEST orders. */
static void write_passing_tests(FILE *file, uint32_t order)
{
    uint64_t seed = order;
    for (uint32_t test = order * NEW_TESTS; test < (order + ORDERS_PER_TEST) * NEW_TESTS; test++)
        fprintf(file, "%u,t%u,time,%.5f\n", order, test, 1 + 0.01 * random_normal(&seed));
}

/* Every order adds 0.2%, which is a step in an exact metric, and none is ever undone. */
static void write_growing_sizes(FILE *file, uint32_t order)
{
    for (uint32_t test = 0; test < GROWING_TESTS; test++)
        fprintf(file, "%u,t%u,code_size,%.10g\n", order, test, 1000 * pow(1.002, order));
}

typedef void order_writer(FILE *file, uint32_t order);

static void import_orders(const char *cache, order_writer *write_order, uint32_t orders)
{
    FILE *file = fopen("orders.csv", "w");
    cr_assert(file);
    fputs("order,test,metric,value\n", file);
    for (uint32_t order = 1; order <= orders; order++)
        write_order(file, order);
    cr_assert_eq(fclose(file), 0);
    output_of("benchtop --db %s import orders.csv", cache);
}

static void print_growth(const char *what, order_writer *write_order, uint32_t orders)
{
    import_orders("long.db", write_order, orders);
    import_orders("short.db", write_order, orders / GROWTH);
    const struct cost_pair costs =
        compare_costs("benchtop --db long.db changes", "benchtop --db short.db changes");
    print_ratio(arena_printf(&scratch, "changes, %s, %u orders against %u", what, orders, orders / GROWTH),
                1e3 * costs.ours.seconds, 1e3 * costs.reference.seconds, "ms");
    print_ratio("  its memory", costs.ours.mebibytes, costs.reference.mebibytes, "MiB");
}

Test(histories, tests_that_come_and_go)
{
    print_growth("new tests", write_passing_tests, 3000);
}

Test(histories, an_exact_metric_that_always_grows)
{
    print_growth("growing size", write_growing_sizes, 30000);
}
