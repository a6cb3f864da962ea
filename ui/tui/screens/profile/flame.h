/* The Flame screen: a profile's stacks, callers above callees; for two profiles, signed by what changed. */
#pragma once

#include "ui/tui/explorer.h"
#include "ui/views/profile/functions.h"

extern const struct screen_kind flame_screen, flame_difference_screen;

/* Borrows the view's profiles. Selects the widest frame of `function`, if any. Says so without stacks. */
void flame_screen_open(struct explorer *explorer, const struct profile_view *view, const char *function);
