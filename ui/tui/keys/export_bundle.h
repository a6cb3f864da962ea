/* The key that writes a bundle of what the user is looking at. */
#pragma once

#include "ui/tui/screen.h"

extern const struct keymap export_keys;

void export_to_bundle(struct explorer *explorer, const char *path); /* and says how it went */

/* The path that the user typed, with a leading "~/" expanded. */
const char *typed_path(struct arena *arena, const char *typed);
