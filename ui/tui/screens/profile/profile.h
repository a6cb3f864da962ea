/* The screens of one profile, or of two. */
#pragma once

#include "ui/tui/screens/profile/files.h"
#include "ui/views/profile/functions.h"

/* That of the profile's screen at or below this one. */
struct profile_view *screen_profile_view(const struct screen *screen);

struct styled_line profile_caption(const struct screen *screen, struct arena *arena);

/* Actions for any of them. */
void profile_toggle_names(struct explorer *explorer);
void profile_open_flames(struct explorer *explorer, const char *function);

void function_screen_open(struct explorer *explorer, const struct function_row *function);
