/* The keys that fold a list's groups. */
#pragma once

#include "ui/tui/screen.h"

extern const struct keymap folding_keys;
