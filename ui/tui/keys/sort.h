/* Keys that sort a list. */
#pragma once

#include "ui/tui/screen.h"

extern const struct keymap sorting_keys;
