/* Keys that move through a list or a page, and keys that search and filter a list. */
#pragma once

#include "ui/tui/screen.h"

extern const struct keymap moving_keys, searching_keys;
