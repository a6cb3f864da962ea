/* Reads what a program printed or wrote, with the readers of src/import. No other file is read. */
#pragma once

#include "src/import/format.h"
#include "src/measure/executor.h"

enum results_kind {
    RESULTS_READ,
    RESULTS_FAULTY,   /* a harness's, but malformed or cut off */
    RESULTS_DOUBTFUL, /* output that might be meant as results, and is not read */
    RESULTS_NONE,     /* the output of an ordinary program */
};

struct program_results {
    enum results_kind kind;
    const char *message; /* unless read, why not */
    const char *format;  /* its name; NULL if none was recognised */
    struct observations observations;
    struct texts notices; /* the reader's */
};

/* The file must be loaded, and not `is_on_disk`. With `is_expected`, the user has said that it holds results,
 * so it is read or faulty. Everything returned lives in the arena. */
struct program_results results_read(struct arena *arena, const struct file *file,
                                    const struct import_options *options, bool is_expected);
