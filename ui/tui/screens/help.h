/* The Help screen: the keys of the screen below, from its keymaps, and what the signs mean. */
#pragma once

#include "ui/tui/screen.h"

extern const struct screen_kind help_screen;
