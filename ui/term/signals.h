/* Turns the signals that arrive while the terminal is open into events for the loop. */
#pragma once

#include <stdbool.h>
#include <sys/select.h>

enum signal_event { SIGNAL_END, SIGNAL_INTERRUPT, SIGNAL_RESIZE, SIGNAL_COUNT };

/* A signal that is ignored or handled already stays so. `on_fatal` runs before a signal kills the process. */
void signals_catch(void (*on_fatal)(void));

/* Restores the earlier handlers, and then raises the signal that caused SIGNAL_END, if any. */
void signals_release(void);

/* Whether the event has arrived since it was last taken. SIGNAL_END is never used up. */
bool signals_take(enum signal_event event);
bool signals_peek(enum signal_event event); /* the same, without using the event up */

/* Sleeps until a signal arrives or a descriptor can be read. Leaves only readable descriptors in the set. */
void signals_wait(fd_set *descriptors, int highest);
