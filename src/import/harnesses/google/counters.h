/* Google Benchmark divides some of a user's counters by the time, and its output does not say which. */
#pragma once

#include "src/import/harnesses/google/row.h"

/* A counter's metric, going by its name. What may be a rate is minor, as a rate only repeats the time. */
struct metric_spec google_metric_for_counter(const char *name);

/* Sets the direction of each counter that is constant or follows the time, and makes the latter kind minor.
 * `rows` are the repetitions of one benchmark, or one row that stands for them. */
void google_classify_counters(struct google_row *const *rows, size_t count);
