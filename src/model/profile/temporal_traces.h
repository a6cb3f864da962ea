/* Temporal traces: for each of some runs, its functions in order of first call. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "src/base/arena.h"

struct traced_function {
    const char *name; /* as written; without `has_name`, a placeholder that no linker knows */
    uint64_t ref;     /* LLVM's key for a name: the first 8 bytes of its MD5, little-endian */
    bool has_name;
};

struct temporal_trace {
    uint64_t weight;
    const uint32_t *functions; /* indexes of traced functions; a file may repeat an index */
    size_t count;
};

struct temporal_traces {
    VEC(struct traced_function) functions; /* distinct, in order of first appearance */
    VEC(struct temporal_trace) traces;     /* at least one */
    uint64_t runs_seen;                    /* the traces are a random sample of this many runs */
};
