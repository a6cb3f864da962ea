/* Runs another program, without a shell, and captures its output. */
#pragma once

#include <stdint.h>

#include "src/base/diag.h"

struct process {
    const char *const *arguments; /* the program first, found on the PATH; NULL last */
    const char *input;            /* NULL for none */
    size_t input_size;            /* in bytes; 0 if `input` is a string */
    size_t max_output_bytes;      /* bytes of stdout and stderr together; more stops the program */

    /* May be NULL. Changes to the environment, with NULL last: NAME=VALUE sets, and NAME unsets. */
    const char *const *variables;

    /* May be NULL. Called several times a second with the bytes so far; false stops the program. */
    bool (*on_progress)(void *context, size_t bytes);
    void *context;
};

struct process_result {
    int32_t status;        /* the exit status, or 128 + the number of the signal that ended it */
    char *output, *errors; /* each ends in a NUL */
    size_t size;           /* of the output */
};

/* Runs the program to its end. False if the program could not be started or waited for, or was stopped. A
 * status other than 0 is for the caller to judge. */
bool process_run(struct arena *arena, const struct process *child, struct process_result *result,
                 struct diag *diag);
