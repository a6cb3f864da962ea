/* The explorer's one loop: it draws frames, takes keys, and runs the background tasks between them. */
#pragma once

#include "ui/term/keyboard.h"
#include "ui/tui/explorer.h"

/* Runs until the explorer `is_done`. A test puts its own loop here, so that no clock drives the tasks. */
extern void (*event_loop)(struct explorer *explorer);

/* One turn for a caller that has work of its own: sleeps until there is input, the descriptor can be read or
 * the timeout has passed. Handles any input, and only then draws a frame. Runs no tasks. */
void event_loop_wait(struct explorer *explorer, int descriptor, int32_t timeout_ms);

/* Clears the message, and gives the key to the open prompt, or else to the front screen's binding. */
void event_loop_handle_key(struct explorer *explorer, const struct input *input);
