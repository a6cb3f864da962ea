/* Signals and writes to a file while the terminal is open, turned into news for the loop. */
#pragma once

#include <stdbool.h>

enum news { NEWS_END, NEWS_INTERRUPT, NEWS_RESIZE, NEWS_WRITE, NEWS_COUNT };

/* A signal that is ignored or handled already stays so. `rescue` runs before one kills the process. */
void signals_catch(void (*rescue)(void));

/* Makes it news when a program that could write to this file closes it. That needs Linux, a file that
 * exists, and a program on the same computer. */
void signals_watch(const char *path);

/* Puts all back, and delivers the signal that asked for the end. */
void signals_release(void);

/* Whether that has happened since it was last taken. The end stays. */
bool signals_take(enum news news);
bool signals_peek(enum news news); /* without taking it */

/* Sleeps until there is news or `descriptor` can be read; true for the latter. */
bool signals_wait(int descriptor);
