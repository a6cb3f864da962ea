/* A benchmark whose values follow from the number of its executions, and not from any clock. */
#pragma once

#include "tests/support/tsv.h"

/* Writes the script `bench`. `sh bench SIDE NS [COMMAND]` counts its executions in the file SIDE, from 0, as
 * $n. It runs COMMAND, and then prints, as Go does, BenchmarkWork with NS + n % 5 nanoseconds and
 * BenchmarkIdle with 500 + n % 2. */
void write_seeded_benchmark(void);

/* Two commands, quoted for a shell, of which the second is a tenth slower or the same. Without
 * --from, the same times would get the program timed too. */
#define SLOWER "'sh bench old 1000' 'sh bench new 1100'"
#define SAME "'sh bench old 1000' 'sh bench new 1000' --from go"

/* Runs `benchtop run` with fresh counts. */
struct outcome run_seeded(const char *arguments);
