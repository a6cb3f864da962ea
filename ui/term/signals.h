/* Turns the signals that arrive while the terminal is open into events for the loop. */
#pragma once

#include <stdbool.h>
#include <sys/select.h>

enum signal_event { SIGNAL_END, SIGNAL_INTERRUPT, SIGNAL_RESIZE, SIGNAL_COUNT };

/* A signal that is ignored or handled already stays so. `rescue` runs before one kills the process. */
void signals_catch(void (*rescue)(void));

/* Puts all back, and delivers the signal that asked for the end. */
void signals_release(void);

/* Whether that has happened since it was last taken. The end stays. */
bool signals_take(enum signal_event signal_event);
bool signals_peek(enum signal_event signal_event); /* without taking it */

/* Sleeps until a signal arrives or a descriptor can be read, and leaves in the set those that can. */
void signals_wait(fd_set *descriptors, int highest);
