/* An unnamed file that takes a program's output. Unlike a pipe, it never makes the program wait for a reader.
 */
#pragma once

#include "src/base/diag.h"

enum { MAX_CAPTURED_BYTES = 64 << 20 };

int capture_open(struct diag *diag); /* a descriptor that appends and is closed on exec; -1 on failure */

size_t capture_size(int capture);
void capture_clear(int capture);

/* Drops all but the end of the output, if that exceeds MAX_CAPTURED_BYTES. True if so. */
bool capture_limit(int capture);

char *capture_read(struct arena *arena, int capture, size_t *size); /* adds a NUL */

/* The last few lines, without the final line end; "" if there are none. */
const char *capture_last_lines(struct arena *arena, int capture);
