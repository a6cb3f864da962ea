/* What the values of a pprof sample mean: their metrics, and how many samples stand behind them. */
#pragma once

#include "src/import/profiles/stacks/stack_builder.h"

enum { MAX_SAMPLE_TYPES = 64 };

struct value_type {
    const char *name, *unit; /* as written, such as "cpu" and "nanoseconds" */
};

/* Where the number of samples comes from. */
enum sampling {
    SAMPLING_UNKNOWN,
    SAMPLING_COUNTED,  /* the value `counter` is that number */
    SAMPLING_PERIODIC, /* each sample adds the period */
    SAMPLING_HEAP,     /* the value `counter` is an estimate of objects, and the next one of their bytes */
};

struct sample_types {
    struct value_type period_type;
    uint64_t period;
    size_t count;
    struct sample_type {
        struct value_type written;
        enum sampling sampling;
        size_t counter;
    } items[MAX_SAMPLE_TYPES];
};

/* Given the period and the types as `written`, sets the rest, and adds a metric for each type to the builder.
 * The metrics' names are in `arena`. */
void sample_types_add_metrics(struct sample_types *types, struct arena *arena, struct stack_builder *builder);

/* The weight of one type, given all the values of a sample. */
struct stack_weight sample_types_weigh(const struct sample_types *types, size_t type, const uint64_t *values);
