/* The names of perf's events, as in "cycles:u", "cpu-clock/freq=99/" and "cpu_core/cycles/P". Any other name
 * of a metric is an event without modifiers. */
#pragma once

#include <stdbool.h>

/* Whether the event is cpu-clock or task-clock, whose periods are nanoseconds. */
bool perf_event_is_clock(const char *name);

/* Whether the event is a clock or the processor's cycles. */
bool perf_event_counts_time(const char *name);

/* Whether the names differ at most in modifiers that leave the count alone, such as precision: "cycles:ppp"
 * counts what "cycles:P" does, but "cycles:u" does not. */
bool perf_events_count_alike(const char *a, const char *b);
