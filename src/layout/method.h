/* The ways to make a layout. Each is a file that defines an arrange_function, and a row in method.c. */
#pragma once

#include "src/layout/arrange.h"
#include "src/layout/layout.h"

struct method {
    const char *name;
    arrange_function *arrange; /* NULL keeps the order of first appearance */
    bool uses_sizes;           /* if not, the method's order is the same in both models of a page */
};

enum { METHOD_BEST, METHOD_LLVM, METHOD_FIRST_SEEN, METHOD_COUNT };
extern const struct method methods[METHOD_COUNT];

/* Makes a layout that lists each function of the training traces once. Equal inputs give equal layouts. */
struct layout layout_by_method(struct arena *arena, const struct method *method,
                               const struct program *program, const struct search_options *options);
