/* `profile` on large simulated pprof files, against Go's own tool. benchtop-benchmarks(7) has the method. */
#include "tests/bench/measure.h"
#include "tests/support/pprof_file.h"

enum { SAMPLES = 200000, SAMPLES_A_FUNCTION = 10, CALLEES = 3, MIN_DEPTH = 8, MAX_DEPTH = 24 };
enum { PERIOD = 10000000 };

BENCH(pprof_files);

/* Each function calls three others, the first most often. Each stack is a random walk along those calls. */
static void simulate_pprof(const char *path, uint32_t samples)
{
    const uint32_t functions = samples / SAMPLES_A_FUNCTION;
    struct pprof_file out = pprof_open("plain");
    uint64_t seed = 1, stack[MAX_DEPTH];
    pprof_sample_type(&out, "samples", "count");
    pprof_sample_type(&out, "cpu", "nanoseconds");
    pprof_period(&out, "cpu", "nanoseconds", PERIOD);
    pprof_mapping(&out, 1, "simulated");
    for (uint32_t i = 1; i <= functions; i++)
        pprof_function(&out, i, arena_printf(&scratch, "example.com/module%02u.function%06u", i % 100, i));
    for (uint32_t i = 0; i < samples; i++) {
        const uint32_t depth = MIN_DEPTH + random_below(&seed, MAX_DEPTH - MIN_DEPTH + 1);
        const uint64_t count = 1 + random_below(&seed, 20);
        uint64_t function = 0;
        for (uint32_t frame = depth; frame-- > 0;) {
            const uint32_t callee = random_below(&seed, 1 + random_below(&seed, CALLEES));
            stack[frame] = function = 1 + (function * CALLEES + callee) % functions;
        }
        pprof_sample(&out, stack, depth, NUMBERS(count, count * PERIOD));
    }
    pprof_close(&out);
    output_of("gzip <plain >%s", path);
}

Test(pprof_files, against_go)
{
    const struct outcome tool = shell("go tool -n pprof");
    if (tool.status)
        cr_skip_test("needs go");
    simulate_pprof("large.pprof", SAMPLES);
    const struct cost_pair costs =
        compare_costs("benchtop profile large.pprof",
                      arena_printf(&scratch, "%s -symbolize=none -top large.pprof", trim(tool.out)));
    print_ratio("200,000 stacks, against go tool pprof -top", costs.ours.seconds, costs.reference.seconds,
                "s");
    print_ratio("  its memory", costs.ours.mebibytes, costs.reference.mebibytes, "MiB");
}

Test(pprof_files, ten_times_the_input)
{
    simulate_pprof("large.pprof", SAMPLES);
    simulate_pprof("small.pprof", SAMPLES / 10);
    const struct cost_pair costs =
        compare_costs("benchtop profile large.pprof", "benchtop profile small.pprof");
    print_ratio("pprof, 200,000 stacks against 20,000", costs.ours.seconds, costs.reference.seconds, "s");
    print_ratio("  its memory", costs.ours.mebibytes, costs.reference.mebibytes, "MiB");
}
