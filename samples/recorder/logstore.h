/* The program behind samples/nightly: a small store for JSON logs, and its benchmarks. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The line of commits.txt, from 1, whose code the routines follow. */
extern int32_t revision;

/* `sample` counts from 0. The result depends on all the work, so that the compiler keeps it. */
struct benchmark {
    const char *name;
    uint64_t (*run)(int32_t sample);
};

enum { BENCHMARK_COUNT = 11 };
extern const struct benchmark benchmarks[BENCHMARK_COUNT];

/* Call once, before any benchmark. */
void prepare_inputs(void);

uint32_t next_random(uint32_t *state);
