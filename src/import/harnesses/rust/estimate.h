/* Parses the figures that libtest and Criterion.rs print. */
#pragma once

#include "src/import/harnesses/harness.h"

/* The figures of "bench: 1,234 ns/iter (+/- 56) = 12 MB/s". */
struct bench_figures {
    double median, spread;   /* in nanoseconds */
    double bytes_per_second; /* NAN if not stated */
};

/* Criterion.rs's "[41.2 ns 41.5 ns 41.9 ns]": an estimate within its confidence interval. */
struct rust_estimate {
    double low, centre, high;
    const char *unit; /* that of all three: "s", "B/s", "items/s", "bits/s", or a custom one as written */
};

/* Both take the text after the colon, and are false unless it is complete. */
bool rust_parse_bench(struct arena *arena, const char *text, struct bench_figures *figures);
bool rust_parse_estimate(struct arena *arena, const char *text, struct rust_estimate *estimate);
