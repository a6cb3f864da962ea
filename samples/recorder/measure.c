/* `measure REVISIONS` times every benchmark at every revision, and prints a line for each pair: the revision,
 * the name, and the samples in seconds. `measure REVISION NAME` repeats one benchmark, for perf to sample. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "logstore.h"

enum { MAX_REVISIONS = 64, SAMPLES = 12, ROUNDS_PER_SAMPLE = 40, PROFILED_CALLS = 20000 };

static double samples[MAX_REVISIONS][BENCHMARK_COUNT][SAMPLES];
static volatile uint64_t sink;

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void shuffle_revisions(int32_t *sequence, int32_t count)
{
    static uint32_t state = 1;
    for (int32_t i = 0; i < count; i++) {
        const uint32_t other = next_random(&state) % (uint32_t)(i + 1);
        sequence[i] = sequence[other];
        sequence[other] = i + 1;
    }
}

/* A round times each revision once, in a new sequence, so a busy spell hits all of them alike. A sample is
 * the mean of its rounds, which are spread over the whole recording. */
static void measure_round(int32_t revisions, size_t benchmark, int32_t sample)
{
    int32_t sequence[MAX_REVISIONS] = {0};
    shuffle_revisions(sequence, revisions);
    for (int32_t i = 0; i < revisions; i++) {
        revision = sequence[i];
        const double start = cpu_seconds();
        sink = benchmarks[benchmark].run(sample);
        samples[revision - 1][benchmark][sample] += (cpu_seconds() - start) / ROUNDS_PER_SAMPLE;
    }
}

static void measure_all(int32_t revisions)
{
    for (int32_t round = 0; round < SAMPLES * ROUNDS_PER_SAMPLE; round++)
        for (size_t benchmark = 0; benchmark < BENCHMARK_COUNT; benchmark++)
            measure_round(revisions, benchmark, round % SAMPLES);
    for (int32_t i = 0; i < revisions; i++)
        for (size_t benchmark = 0; benchmark < BENCHMARK_COUNT; benchmark++) {
            printf("%d %s ", i + 1, benchmarks[benchmark].name);
            for (int32_t sample = 0; sample < SAMPLES; sample++)
                printf("%.1fe-6%c", samples[i][benchmark][sample] * 1e6, sample + 1 < SAMPLES ? ',' : '\n');
        }
}

static void repeat_benchmark(const char *name)
{
    for (size_t benchmark = 0; benchmark < BENCHMARK_COUNT; benchmark++)
        for (int32_t i = 0; i < PROFILED_CALLS && !strcmp(benchmarks[benchmark].name, name); i++)
            sink = benchmarks[benchmark].run(0);
}

int main(int argc, char **argv)
{
    const long number = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    if (number < 1 || number > MAX_REVISIONS) {
        fputs("usage: measure REVISIONS | measure REVISION NAME\n", stderr);
        return 2;
    }
    revision = (int32_t)number;
    prepare_inputs();
    if (argc > 2)
        repeat_benchmark(argv[2]);
    else
        measure_all(revision);
    return 0;
}
