/* Where each function is first called in a file's temporal traces, alone or compared with another file.
 * Positions count a trace's distinct functions from 1, so a repeated name has no position of its own. */
#pragma once

#include "src/model/profile/temporal_traces.h"

struct occurrence {
    uint32_t position, trace; /* `trace` is an index */
};

/* The positions of one function. A trace of weight N counts N times in the quartiles; if all traces with the
 * function weigh nothing, each counts once. A quartile that falls between two positions is their mean. */
struct positions {
    struct occurrence *occurrences; /* one for each trace with the function, the earliest first */
    size_t count;
    double q1, median, q3; /* NAN if `count` is 0 */
};

struct trace_size {
    size_t length; /* in distinct functions */
    size_t unique; /* how many of those functions no other trace has */
};

struct first_calls {
    struct temporal_traces file; /* borrowed */
    struct positions *positions; /* for each function of the file */
    struct trace_size *sizes;    /* for each trace of the file */
    size_t longest;              /* the largest length of a trace */
};

struct first_calls find_first_calls(struct arena *arena, const struct temporal_traces *file);

/* The same, as if the file had only the trace with this index. */
struct first_calls first_calls_in_trace(struct arena *arena, const struct temporal_traces *file,
                                        size_t trace);

struct paired_call {
    const struct traced_function *function;
    struct positions earlier, later; /* a file on its own is the later side */
};

struct paired_calls VEC_OF(struct paired_call);

/* The functions that either side calls, by median position (on the later side, if it calls them). They pair
 * by `ref`, so a function whose name one file lacks still finds its partner. `earlier` may be NULL. */
struct paired_calls first_calls_pair(struct arena *arena, const struct first_calls *earlier,
                                     const struct first_calls *later);

double call_shift(const struct paired_call *call); /* the later median less the earlier; NAN without both */

/* Sorts the largest shift in either direction first, and the functions that only one side calls last. */
void sort_by_shift(struct paired_calls *calls);
