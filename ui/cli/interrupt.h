/* Ctrl-C during work that should stop at a safe moment. */
#pragma once

#include <stdbool.h>

/* Catches the next Ctrl-C, and then writes `message`, if not NULL, to standard error. A second Ctrl-C kills
 * the process, for when the safe moment is too long in coming. */
void interrupt_catch(const char *message);
void interrupt_restore(void);    /* reinstates the handler from before interrupt_catch() */
bool interrupt_was_caught(void); /* stays true, also after interrupt_restore() */
