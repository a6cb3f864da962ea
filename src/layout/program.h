/* What is to be laid out: the traced functions, and the model of pages that they lie on. */
#pragma once

#include "src/base/intern.h"
#include "src/model/profile/profile_file.h"
#include "src/model/profile/temporal_traces.h"

enum { FUNCTIONS_A_PAGE = 32 };  /* LLVM's model, which knows no sizes */
enum { USUAL_PAGE_SIZE = 4096 }; /* bytes */

struct trace_range {
    const struct temporal_trace *items;
    size_t count;
};

double traces_weight(struct trace_range traces);

/* A function is an index into the table of `traces`. Without sizes, each takes one unit of room. */
struct program {
    const struct temporal_traces *traces;
    const struct temporal_traces *profile_index; /* the same, until namesakes are joined */
    const uint32_t *joined;            /* then, for each function of `profile_index`, the one it became */
    struct trace_range training, test; /* if none is held out, both are all */
    size_t held_out;
    const struct profile *profile; /* the counters that came with the traces; may be NULL */

    const uint32_t *sizes; /* by function; 0 if the binary lacks it */
    uint32_t page_size;    /* a power of two */
    bool has_sizes;        /* both are in bytes */

    size_t resolved;            /* recorded functions that the binary has */
    struct interner symbols;    /* of the binary's text, */
    VEC(uint32_t) symbol_sizes; /* and by their numbers, the room of all that have the name */
};

/* In LLVM's model. Holds out the last traces, which must be fewer than all. */
struct program program_of(struct arena *arena, const struct temporal_traces *traces, size_t held_out);

/* The same for the traces that a recording must have, and with its profile. */
struct program program_of_profile_file(struct arena *arena, const struct profile_file *profile_file,
                                       size_t held_out);

/* A linker moves all functions of one symbol together. Makes them one, under the name of the first. */
void program_join_namesakes(struct arena *arena, struct program *program);

/* Which model the figures come from, in words. */
const char *program_model(struct arena *arena, const struct program *program);

/* The linker's name for a function: a local one's without its `file;`. */
const char *symbol_of(const char *name);
