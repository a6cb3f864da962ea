/* Turns signals into events for the loop. END is SIGHUP or SIGTERM, and INTERRUPT is SIGINT (Ctrl-C). */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/select.h>

enum signal_event { SIGNAL_END, SIGNAL_INTERRUPT, SIGNAL_RESIZE, SIGNAL_COUNT };

/* Handles the signals that still have their default action. `on_fatal` runs before a crash or SIGQUIT.
 * A second pair of these calls may lie within the first, and only changes `on_fatal` meanwhile. */
void signals_catch(void (*on_fatal)(void));
void signals_release(void); /* restores the handlers, then raises the signal that caused SIGNAL_END, if any */

/* Whether the event has arrived since it was last taken. Uses the event up, unless it is SIGNAL_END. */
bool signals_take(enum signal_event event);
bool signals_peek(enum signal_event event); /* the same, without using the event up */

enum { NO_TIMEOUT = -1 };

/* Sleeps until an event is pending, a descriptor can be read or the timeout has passed. Leaves only readable
 * descriptors in the set. */
void signals_wait(fd_set *descriptors, int highest, int32_t timeout_ms);
