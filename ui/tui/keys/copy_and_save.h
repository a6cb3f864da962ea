/* Keys that copy a screen to the clipboard or write it to a file: its table, or a page as it is drawn. */
#pragma once

#include "ui/tui/screen.h"

extern const struct keymap copy_and_save_keys;
