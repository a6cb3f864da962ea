/* Tests that are the same on two sides of a lineup under different names: Go's benchmarks at another
 * GOMAXPROCS, and the lone commands of two hyperfine runs. Stored names never change. */
#pragma once

#include "src/model/series.h"

/* Moves such sides into the series of the first pick, drops the series that this leaves empty, and fills in
 * the lineup's `name_differences`. A moved side keeps its own `test`. Every series needs its quantity. */
void series_table_pair_tests(struct arena *arena, struct series_table *series_table);
