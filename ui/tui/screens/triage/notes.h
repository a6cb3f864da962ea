/* The Notes screen, which lists all notes and settings, and the triage keys, which open it and work on it. */
#pragma once

#include "ui/tui/screen.h"

extern const struct screen_kind notes_screen;
extern const struct keymap triage_keys;
