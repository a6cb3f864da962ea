/* Standard error: messages, and the progress bar that makes way for them. */
#pragma once

#include "src/base/arena.h"

/* One line. Controls in it are made visible. */
PRINTF_LIKE(1, 2) void message_print(const char *format, ...);

/* For our own words only; needs no memory. */
void message_print_literal(const char *text);

/* Shows on a terminal, once the work has proved long or `size` bytes promise that it will. */
void progress_show(const char *path, size_t size, double done);
void progress_hide(void);
