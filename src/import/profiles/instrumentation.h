/* What the text and the indexed form of LLVM's instrumentation profiles have in common. A record is one
 * function's counters; model/profile/counters.h explains its bitmap, value sites and marker. */
#pragma once

#include "src/import/profiles/new_profile_file.h"
#include "src/model/profile/counters.h"
#include "src/model/profile/temporal_traces.h"

/* How the program was instrumented. These are the bits of an indexed file's flags. */
enum {
    INSTRUMENTED_IR = 1 << 24,          /* in the optimiser, not the front end */
    INSTRUMENTED_CS = 1 << 25,          /* context-sensitive: again after inlining */
    INSTRUMENTED_ENTRY_FIRST = 1 << 26, /* a function's first counter is at its entry */
    INSTRUMENTED_COVERAGE = 1 << 28,    /* a counter says only whether code ran */
    INSTRUMENTED_MEMORY = 1 << 30,      /* has a memory profile too */
};

/* The contents of one file so far. Zeroed but for `arena`, it is empty. */
struct instrumentation {
    struct arena *arena;
    uint32_t flags; /* to be set before the first record */
    struct profile plain, context_sensitive;
    struct temporal_traces traces;
};

/* Adds a record of one or more counters, borrowing it. A marker as first count empties `counters`. */
void instrumentation_add(struct instrumentation *file, const char *name, uint64_t hash,
                         struct counters *counters);

/* Summarises what was added, and adds it to the sink as a profile file. */
void instrumentation_finish(struct instrumentation *file, const struct source *source, struct sink *sink);

/* The hash by which LLVM refers to a name: the first 64 bits of its MD5. */
uint64_t llvm_name_ref(const char *name);

/* The unsigned number in `size` bytes, at most 8, which need not be aligned. */
static inline uint64_t read_little_endian(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
#pragma GCC unroll 8 /* which lets the compiler see a single load */
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}
