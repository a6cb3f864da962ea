/* A file in no known format is usually no result, and is skipped. But where 4/go.txt holds results, a later
 * 5/go.txt that holds none is a run that failed, and to skip it would let a gate pass on the run before. */
#pragma once

#include "src/base/intern.h"

/* The files whose names are equal but for numbers and hashes. */
struct named_alike {
    const char *result;  /* the path of the latest that held results; or NULL */
    const char *failure; /* the path of a later one that held none; or NULL */
};

/* Zeroed, it has seen no file. */
struct expected_results {
    struct interner patterns;
    VEC(struct named_alike) files; /* numbered like the patterns */
};

/* Call for each file, in the sequence of reading. Copies the path. */
void expected_results_note(struct arena *arena, struct expected_results *expected, const char *path,
                           bool has_results);
