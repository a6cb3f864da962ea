/* The explorer's one loop: it draws frames, takes keys, and runs the background tasks between them. */
#pragma once

#include "ui/term/keyboard.h"
#include "ui/tui/explorer.h"

/* Runs until the explorer `is_done`. A test puts its own loop here, so that no clock drives the tasks. */
extern void (*event_loop)(struct explorer *explorer);

/* Clears the message, and gives the key to the open prompt, or else to the front screen's binding. */
void event_loop_handle_key(struct explorer *explorer, const struct input *input);
