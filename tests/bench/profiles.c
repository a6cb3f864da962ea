/* `profile` on a large simulated program, against LLVM's own tool. benchtop-benchmarks(7) has the method. */
#include <inttypes.h>
#include <stdio.h>

#include "tests/bench/measure.h"

enum { FUNCTIONS = 200000 };

BENCH(profiles);

/* Half of the functions never ran, counts spread over nine powers of ten, and one in 16 calls indirectly. */
static void simulate_profile(const char *path)
{
    static const char name[] = "_ZN9simulated8module%02u14function%06uERKSt6vectorIiSaIiEE";
    FILE *file = fopen(path, "w");
    uint64_t seed = 1;
    cr_assert(file);
    fputs(":ir\n", file);
    for (uint32_t i = 0; i < FUNCTIONS; i++) {
        const uint32_t counters = 1 + random_below(&seed, 14), callee = random_below(&seed, FUNCTIONS);
        const uint32_t limit = random_below(&seed, 2) ? 2U << random_below(&seed, 30) : 1;
        fprintf(file, name, i % 100, i);
        fprintf(file, "\n# Func Hash:\n%" PRIu64 "\n# Num Counters:\n%u\n# Counter Values:\n", seed >> 4,
                counters);
        for (uint32_t c = 0; c < counters; c++)
            fprintf(file, "%u\n", random_below(&seed, limit));
        if (i % 16 == 0) {
            fputs(
                "# Num Value Kinds:\n1\n# ValueKind = IPVK_IndirectCallTarget:\n0\n# NumValueSites:\n1\n1\n",
                file);
            fprintf(file, name, callee % 100, callee);
            fprintf(file, ":%u\n", limit);
        }
        fputc('\n', file);
    }
    cr_assert_eq(fclose(file), 0);
}

static void compare_with_llvm(const char *what, const char *path)
{
    const struct cost_pair costs =
        compare_costs(arena_printf(&scratch, "benchtop profile %s", path),
                      arena_printf(&scratch, "llvm-profdata-22 show --detailed-summary --topn=20 %s", path));
    print_ratio(what, costs.ours.seconds, costs.reference.seconds, "s");
}

Test(profiles, many_functions)
{
    if (shell("command -v llvm-profdata-22").status)
        cr_skip_test("needs llvm-profdata-22");
    simulate_profile("large.proftext");
    output_of("llvm-profdata-22 merge -o large.profdata large.proftext");
    compare_with_llvm("200,000 functions, indexed, against llvm-profdata", "large.profdata");
    compare_with_llvm("200,000 functions, text, against llvm-profdata", "large.proftext");
}
