/* The metrics of `cargo bench`, whichever form they came in. */
#pragma once

#include "src/import/harnesses/harness.h"

static inline struct metric_spec rust_time_metric(void)
{
    return (struct metric_spec){"time", "ns", BETTER_LOWER, MEASURED, IMPORTANCE_HEADLINE};
}

/* A rate is minor, as it only repeats the time. */
static inline struct metric_spec rust_rate_metric(const char *name, const char *unit)
{
    return (struct metric_spec){name, unit, BETTER_HIGHER, MEASURED, IMPORTANCE_MINOR};
}
