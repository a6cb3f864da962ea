#include "tests/bench/nightlies.h"

#include <math.h>
#include <stdio.h>
#include <sys/stat.h>

#include "tests/support/scratch.h"

enum { STEP_EVERY = 5000, UNIFORM_STEPS = 1 << 20 };

static const char *const metrics[NIGHTLY_METRICS] = {"execution_time", "compile_time", "score"};

struct series_model {
    double level, noise;
};

static double uniform(uint64_t *seed, double low, double high)
{
    return low + (high - low) * random_below(seed, UNIFORM_STEPS) / UNIFORM_STEPS;
}

/* Near enough to normal, with a standard deviation of 1. */
static double random_deviate(uint64_t *seed)
{
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += uniform(seed, -1, 1);
    return sum;
}

static void write_samples(FILE *file, struct series_model *series, uint64_t *seed)
{
    if (!random_below(seed, STEP_EVERY)) {
        const double step = uniform(seed, 1.05, 1.25);
        series->level *= random_below(seed, 2) ? step : 1 / step;
    }
    const double centre = series->level * (1 + series->noise * random_deviate(seed));
    for (uint32_t i = 0; i < NIGHTLY_SAMPLES; i++) {
        const long micros = lround(1e6 * centre * (1 + series->noise / 3 * random_deviate(seed)));
        fprintf(file, "%s%ld.%06ld", i ? ", " : "", micros / 1000000, micros % 1000000);
    }
}

static void write_report(FILE *file, uint32_t order, struct series_model *all_series, uint64_t *seed)
{
    fprintf(file,
            "{\"format_version\": \"2\", \"machine\": {\"name\": \"simulated\"},\n"
            "\"run\": {\"llvm_project_revision\": \"%u\"}, \"tests\": [\n",
            order);
    for (uint32_t test = 0; test < NIGHTLY_TESTS; test++) {
        fprintf(file, "%s{\"name\": \"suite%u/benchmark_%u\"", test ? ",\n" : "", test / 20, test);
        for (uint32_t metric = 0; metric < NIGHTLY_METRICS; metric++) {
            fprintf(file, ", \"%s\": [", metrics[metric]);
            write_samples(file, all_series++, seed);
            fputc(']', file);
        }
        fputc('}', file);
    }
    fputs("]}\n", file);
}

void simulate_nightlies(const char *folder, uint32_t runs)
{
    enum { SERIES = NIGHTLY_TESTS * NIGHTLY_METRICS };
    struct series_model *all_series = NEW(&scratch, struct series_model, SERIES);
    uint64_t seed = 1;
    for (size_t i = 0; i < SERIES; i++) {
        all_series[i].level = pow(10, uniform(&seed, -1.5, 2));
        all_series[i].noise = 0.003 * pow(10, uniform(&seed, 0, 1));
    }
    mkdir(folder, 0777);
    for (uint32_t order = 1; order <= runs; order++) {
        FILE *file = fopen(arena_printf(&scratch, "%s/%u.json", folder, order), "w");
        cr_assert(file);
        write_report(file, order, all_series, &seed);
        cr_assert_eq(fclose(file), 0);
    }
}
