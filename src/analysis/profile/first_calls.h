/* Where in a file's temporal traces each function is first called, and the same for two side by side.
 * Positions count a trace's distinct functions from 1, so a repeated name takes no place. */
#pragma once

#include "src/model/profile/temporal_traces.h"

struct sighting {
    uint32_t position, trace; /* the latter an index */
};

/* Of one function. A trace of weight N counts N times in the quartiles; if all that have the function weigh
 * nothing, each counts once. A quartile that falls between two positions is their mean. */
struct positions {
    struct sighting *sightings; /* one for each trace that has it, the earliest position first */
    size_t count;
    double q1, median, q3; /* NAN without sightings */
};

struct trace_size {
    size_t length; /* in distinct functions */
    size_t unique; /* of those, how many no other trace has */
};

struct first_calls {
    struct temporal_traces file; /* borrowed */
    struct positions *positions; /* for each of its functions */
    struct trace_size *sizes;    /* for each of its traces */
    size_t longest;
};

struct first_calls first_calls_of(struct arena *arena, const struct temporal_traces *file);

/* As if the file had only the trace at that index. */
struct first_calls first_calls_of_one(struct arena *arena, const struct temporal_traces *file, size_t trace);

struct paired_call {
    const struct traced_function *function;
    struct positions earlier, later; /* a file on its own is the later */
};

struct paired_calls VEC_OF(struct paired_call);

/* The functions that either side calls, by rising median: the later one, where they have it. They pair by
 * LLVM's key, so one that a file knows only by that still finds its partner. `earlier` may be NULL. */
struct paired_calls first_calls_pair(struct arena *arena, const struct first_calls *earlier,
                                     const struct first_calls *later);

/* How much later its median is; NAN if only one side calls it. */
double call_shift(const struct paired_call *call);

/* The largest shift in either direction first, and last those that only one side calls. */
void sort_by_shift(struct paired_calls *calls);
