/* `profile` on a large simulated callgrind file. benchtop-benchmarks(7) has the method. */
#include <inttypes.h>
#include <stdio.h>

#include "tests/bench/measure.h"

enum { FUNCTIONS = 50000, LINES = 20, CALLS = 3 };

BENCH(callgrind);

/* Each function calls only earlier ones, whose compressed names are known by then. */
static void simulate_profile(const char *path, uint32_t functions)
{
    FILE *file = fopen(path, "w");
    uint64_t seed = 1, totals[2] = {0};
    cr_assert(file);
    fputs("version: 1\ncreator: callgrind-3.19.0\ncmd: simulated\npositions: line\nevents: Ir Dr\n\n", file);
    for (uint32_t i = 1; i <= functions; i++) {
        fprintf(file, "fl=(%u) src/part%u.cc\nfn=(%u) simulated::function%u(int)\n10 0\n", i, i, i, i);
        for (uint32_t line = 0; line < LINES; line++) {
            const uint32_t cost = random_below(&seed, 2U << random_below(&seed, 20));
            fprintf(file, "+1 %u %u\n", cost, cost / 4);
            totals[0] += cost;
            totals[1] += cost / 4;
        }
        for (uint32_t call = 0; i > 1 && call < CALLS; call++) {
            const uint32_t callee = 1 + random_below(&seed, i - 1);
            fprintf(file, "cfi=(%u)\ncfn=(%u)\ncalls=2 10\n* 4000 1000\n", callee, callee);
        }
    }
    fprintf(file, "\ntotals: %" PRIu64 " %" PRIu64 "\n", totals[0], totals[1]);
    cr_assert_eq(fclose(file), 0);
}

Test(callgrind, ten_times_the_functions)
{
    simulate_profile("large.out", FUNCTIONS);
    simulate_profile("small.out", FUNCTIONS / 10);
    const struct cost_pair costs = compare_costs("benchtop profile large.out", "benchtop profile small.out");
    print_ratio("callgrind, 50,000 functions against 5000", costs.ours.seconds, costs.reference.seconds, "s");
    print_ratio("  memory", costs.ours.mebibytes, costs.reference.mebibytes, "MiB");
}

Test(callgrind, against_callgrind_annotate)
{
    if (shell("command -v callgrind_annotate").status)
        cr_skip_test("needs callgrind_annotate");
    simulate_profile("large.out", FUNCTIONS);
    const struct cost_pair costs =
        compare_costs("benchtop profile large.out", "callgrind_annotate --auto=no large.out");
    print_ratio("50,000 functions, against callgrind_annotate", costs.ours.seconds, costs.reference.seconds,
                "s");
}
