/* Google Benchmark divides some of a user's counters by the time, and its output does not say which. */
#pragma once

#include "src/import/harnesses/google/rows.h"

/* A counter as far as its name shows what it is. */
struct metric_spec google_counter(const char *name);

/* Gives the counters in the `rows` of one benchmark the direction and standing that their values show. The
 * rows are its repetitions, or one row that stands for them. */
void google_classify_counters(struct google_row *const *rows, size_t count);
