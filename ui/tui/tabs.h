/* The numbered screens, and the keys that work on every screen. */
#pragma once

#include "ui/tui/explorer.h"

extern const struct screen_kind *const tab_kinds[TAB_COUNT];
extern const struct keymap general_keys;
extern const struct keymap tabless_keys; /* the general keys, without those of the tabs */
