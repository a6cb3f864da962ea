/* Ways to make a layout. A new one is a file that defines its `arrange`, and a row in method.c. */
#pragma once

#include "src/layout/layout.h"

enum effort { EFFORT_NORMAL, EFFORT_HIGH };

/* Zeroed, it is the usual search, unwatched. */
struct search_options {
    enum effort effort;
    void (*progress)(void *context, double done); /* on the caller's thread; `done` is 0 to 1 */
    void *context;
};

void report_search_progress(const struct search_options *search_options, double done);

/* All that a method may know: nothing of the held-out traces. Its functions are those of the training
 * traces, numbered in order of first appearance. */
struct evidence {
    struct trace_range traces;
    size_t count;
    const struct traced_function *functions;
    const struct profile *profile; /* the functions' records; may be NULL */
    const uint32_t *sizes;
    uint32_t page_size;
    bool has_sizes; /* both are in bytes */
};

struct method {
    const char *name;
    /* Permutes `order`, which starts as 0, 1, 2… The arena is for the call alone. NULL leaves it. */
    void (*arrange)(struct arena *arena, const struct evidence *evidence,
                    const struct search_options *search_options, uint32_t *order);
    bool minds_sizes; /* else its order is the same in both models */
};

enum { METHOD_BEST, METHOD_LLVM, METHOD_FIRST_SEEN, METHOD_COUNT };
extern const struct method methods[METHOD_COUNT];

void arrange_by_search(struct arena *arena, const struct evidence *evidence,
                       const struct search_options *search_options, uint32_t *order);
void arrange_by_bisection(struct arena *arena, const struct evidence *evidence,
                          const struct search_options *search_options, uint32_t *order);

/* Lists each function of the training traces once. The same input always gives the same layout. */
struct layout layout_by(struct arena *arena, const struct method *method, const struct program *program,
                        const struct search_options *search_options);
