/* Google Benchmark divides some of a user's counters by the time, and only its console output says which. */
#pragma once

#include "src/import/harnesses/google/row.h"

/* A counter's metric, going by its name. What may be a rate is minor, as a rate only repeats the time. */
struct metric_spec google_metric_for_counter(const char *name);

/* Marks a counter that the file says is a rate, or the inverse of one. Built-in rates stay as they are. */
void google_state_rate(struct google_value *value, bool is_inverted);

/* Sets the direction of each counter that is constant or follows the time, and makes the latter kind minor.
 * `rows` are the repetitions of one benchmark, or one row that stands for them. */
void google_classify_counters(struct google_row *const *rows, size_t count);
