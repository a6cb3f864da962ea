/* What a layout method is given, and the function that each method provides. method.h lists the methods. */
#pragma once

#include "src/layout/program.h"

enum effort { EFFORT_NORMAL, EFFORT_HIGH };

/* Zeroed, the options ask for normal effort and no reports of progress. */
struct search_options {
    enum effort effort;
    void (*progress)(void *context, double done); /* on the caller's thread; `done` is 0 to 1 */
    void *context;
};

static inline void report_search_progress(const struct search_options *options, double done)
{
    if (options->progress)
        options->progress(options->context, done);
}

/* All that a method may know, which is nothing of the held-out traces (see program.h). The functions are
 * those of the training traces, numbered in order of first appearance. */
struct training_set {
    struct trace_range traces;
    size_t count; /* of functions */
    const struct traced_function *functions;
    const struct profile *profile; /* the functions' counters; may be NULL */
    const uint32_t *sizes;         /* by function */
    uint32_t page_size;
    bool has_sizes; /* `sizes` and `page_size` are real, and in bytes */
};

/* Permutes the functions in `order`, which starts as 0, 1, 2… The arena lives only for the call. */
typedef void arrange_function(struct arena *arena, const struct training_set *training,
                              const struct search_options *options, uint32_t *order);

arrange_function arrange_by_search, arrange_by_bisection;
