/* The Function screen: the counters, lines, calls or instructions of one function of a profile. */
#pragma once

#include "ui/tui/explorer.h"
#include "ui/views/profile/functions.h"

extern const struct screen_kind function_screen;

/* `function` is a row of the view, which is borrowed. Among instructions, starts on the hottest. */
void function_screen_open(struct explorer *explorer, struct profile_view *view,
                          const struct function_row *function);

/* Switches the view's names between mangled and demangled, and refreshes every screen. */
void profile_toggle_mangling(struct explorer *explorer, struct profile_view *view);
