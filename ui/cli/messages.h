/* Standard error: messages, and the progress bar that makes way for them. */
#ifndef BENCHTOP_SAY_H
#define BENCHTOP_SAY_H

#include "src/base/arena.h"

/* One line. Controls in it are made visible. */
PRINTF_LIKE(1, 2) void say(const char *format, ...);

/* For our own words only; needs no memory. */
void say_plainly(const char *text);

/* Shows on a terminal, once the work has proved long or `size` bytes promise that it will. */
void progress_show(const char *path, size_t size, double done);
void progress_hide(void);

#endif
