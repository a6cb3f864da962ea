/* The key that offers the command which settles the cursor's row or event, and runs it. */
#pragma once

#include "ui/tui/screen.h"

extern const struct keymap settle_row_keys, settle_event_keys;
