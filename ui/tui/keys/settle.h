/* The key that offers the command which settles the cursor's row or event, and runs it. */
#pragma once

#include "ui/tui/screen.h"

extern const struct keymap settle_row_keys, settle_event_keys;

/* Tells of the key after an event's details, where that applies. The last line has no room for it. */
void add_bisect_hint(struct arena *arena, struct styled_line *line, const struct event_group *group);
