/* The key that leads from a test to the difference of its profiles, for screens with a `cursor_item`. */
#pragma once

#include "ui/tui/screen.h"

extern const struct keymap open_profile_keys;
