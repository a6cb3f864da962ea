/* The Flame screen: a profile's stacks, callers above callees; for two profiles, shaded by what changed. */
#pragma once

#include "ui/tui/explorer.h"
#include "ui/views/profile/functions.h"

extern const struct screen_kind flame_screen, flame_difference_screen;

/* Borrows the view. Selects the widest frame of `function`, if any. Says so without stacks. */
void flame_screen_open(struct explorer *explorer, struct profile_view *view, const char *function);

/* Compares two profiles on the next basis that suits them, and refreshes the lists; or says why not. */
void profile_step_basis(struct explorer *explorer, struct profile_view *view);
#define BASIS_BINDING(action) "%", "shares", "compare measured times, shares or counts", action
