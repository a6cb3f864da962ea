/* Error messages, which say where, what was found and what would work. The caller owns and shows them. */
#pragma once

#include <stdbool.h>

#include "src/base/arena.h"

struct location {
    const char *path;    /* borrowed; NULL when no file is to blame */
    size_t line, column; /* from 1, in characters; 0 when the whole file is meant */
};

#define NOWHERE ((struct location){0})
#define WHOLE_FILE(name) ((struct location){.path = (name)})

struct diag {
    char text[2048]; /* "run.csv:2:11: expected…"; may quote raw input, so show it through visible.h */
};

PRINTF_LIKE(3, 4) void diag_set(struct diag *diag, struct location at, const char *format, ...);

/* Returns false, for FAIL. Unlike a plain `false`, a call may go unused without a warning. */
static inline bool diag_failure(void)
{
    return false;
}

/* Sets the message and yields false, so that a failure is one statement: `return FAIL(...)`. */
#define FAIL(...) (diag_set(__VA_ARGS__), diag_failure())
