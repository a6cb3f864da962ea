/* Keys that change which orders are compared, and by which aggregate. */
#pragma once

#include "ui/tui/screen.h"

extern const struct keymap order_keys;
