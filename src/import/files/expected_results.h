/* Detects failed runs. A file in no known format is usually skipped. But where 4/go.txt holds results, a
 * later 5/go.txt without any is a failed run, and skipping it would let a gate pass on the run before. */
#pragma once

#include "src/base/intern.h"

/* The files whose names are equal but for numbers and hashes. */
struct similar_files {
    const char *last_success;  /* a copy of the path of the latest file that held results; or NULL */
    const char *later_failure; /* the path of a later file that held none; or NULL */
};

/* Starts zeroed. */
struct expected_results {
    struct interner patterns;        /* names with "#" for each number or hash */
    VEC(struct similar_files) files; /* numbered like the patterns */
};

/* Notes the file as the last success or later failure among similar files. Call in the order of reading. */
void expected_results_record(struct arena *arena, struct expected_results *expected, const char *path,
                             bool has_results);
