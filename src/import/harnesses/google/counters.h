/* Google Benchmark divides some of a user's counters by the time, and its output does not say which. */
#pragma once

#include "src/import/harnesses/google/row.h"

/* A counter's metric, as far as its name tells. A rate only repeats what the time says, so it is minor. */
struct metric_spec google_metric_for_counter(const char *name);

/* Gives the counters in the `rows` of one benchmark the direction and importance that their values show. The
 * rows are its repetitions, or one row that stands for them. */
void google_classify_counters(struct google_row *const *rows, size_t count);
