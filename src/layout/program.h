/* What is to be laid out: the traced functions, and the model of pages that they lie on. */
#pragma once

#include "src/base/intern.h"
#include "src/model/profile/profile_file.h"
#include "src/model/profile/temporal_traces.h"

enum { FUNCTIONS_PER_PAGE = 32 }; /* in LLVM's model, which knows no sizes */
enum { DEFAULT_PAGE_BYTES = 4096 };

struct trace_range {
    const struct temporal_trace *items;
    size_t count;
};

double traces_weight(struct trace_range traces); /* the sum of the weights */

/* A function is an index into the table of `traces`. Without real sizes, each function has the size 1. */
struct program {
    const struct temporal_traces *traces;
    const struct temporal_traces *original_traces; /* the same as `traces` until program_merge_by_symbol() */
    const uint32_t *merged_into;       /* after that call: the function that each original function became */
    struct trace_range training, test; /* if no trace is held out, each range has all traces */
    size_t held_out; /* how many of the last traces only test a layout, and are hidden from methods */
    const struct profile *profile; /* the counters that came with the traces; may be NULL */

    const uint32_t *sizes; /* by function; 0 if the binary lacks the function */
    uint32_t page_size;    /* a power of two */
    bool has_sizes;        /* `sizes` and `page_size` are real, and in bytes */

    size_t resolved;            /* how many of the original functions the binary has */
    struct interner symbols;    /* the names of the binary's functions */
    VEC(uint32_t) symbol_sizes; /* by symbol: the summed sizes of all functions of that name */
};

/* A program in LLVM's model of pages. The last `held_out` traces, fewer than all, are the test traces. */
struct program program_from_traces(struct arena *arena, const struct temporal_traces *traces,
                                   size_t held_out);

/* The same for a file, which must have traces. The program also gets the file's counters. */
struct program program_from_file(struct arena *arena, const struct profile_file *file, size_t held_out);

/* Merges all functions of one symbol, under the name of the first, since a linker moves them together. */
void program_merge_by_symbol(struct arena *arena, struct program *program);

const char *describe_page_model(struct arena *arena, const struct program *program);

const char *linker_symbol(const char *name); /* the name without the `file;` of a local function */
