/* The ways to make a layout. Each is a file that defines an arrange_function, and a row in method.c. */
#pragma once

#include "src/layout/arrange.h"
#include "src/layout/layout.h"

struct method {
    const char *name;
    arrange_function *arrange; /* NULL keeps the order of first appearance */
    bool uses_sizes;           /* if not, the method sees equal sizes even where the real ones are known */
};

enum { METHOD_BEST, METHOD_LLVM, METHOD_FIRST_SEEN, METHOD_COUNT };
extern const struct method methods[METHOD_COUNT];

/* Lays out the functions of the training traces by the method, and then the rest. Always reproducible. */
struct layout layout_by_method(struct arena *arena, const struct method *method,
                               const struct program *program, const struct search_options *options);
