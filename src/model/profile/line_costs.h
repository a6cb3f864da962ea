/* Costs by source line and by call, as callgrind records them. The profiles of all events share them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "src/base/arena.h"

/* A cost for each event. The events from `count` on cost nothing. */
struct costs {
    const uint64_t *values;
    size_t count;
};

/* Functions are given as indexes of a profile's `functions`. */
struct line_cost {
    uint32_t function;
    uint32_t line;    /* 0 if unknown */
    const char *file; /* NULL if unknown; equal names have equal addresses */
    struct costs costs;
};

struct call_cost {
    uint32_t caller, callee;
    uint64_t calls;     /* 0 if unknown */
    struct costs costs; /* of the callee, with its own callees */
};

/* A line or a call may recur, and its costs then add up. */
struct line_costs {
    VEC(struct line_cost) lines;
    VEC(struct call_cost) calls;
    const bool *is_in_cycle; /* by function: it calls itself by way of another function */
};

static inline uint64_t cost_of_event(struct costs costs, size_t event)
{
    return event < costs.count ? costs.values[event] : 0;
}
