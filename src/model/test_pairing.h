/* Pairs tests that have different names on two sides of a series table: Go's benchmarks at another
 * GOMAXPROCS, the single commands of two runs of hyperfine or perf stat, and the short names that some forms
 * of a harness have (names/short_names.h). Stored names never change. */
#pragma once

#include "src/model/series.h"

/* Moves the sides of such tests into the series of the first run set, drops the series that become empty, and
 * fills in `name_differences`. A moved side keeps its own `test`. If the machine `has_columns`, Go's tests
 * then lose their suffix. Every series must have its metric. */
void series_table_pair_tests(struct arena *arena, struct series_table *table);
